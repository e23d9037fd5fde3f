introduction = A score is honest only if its rows had no say in the model. We break that rule in three ways, measure how much each one flatters, and end with a routine that keeps it.
objectives =
    - say what the training, validation and test sets are each for;
    - explain why choosing a model on the test set spoils the test;
    - spot a leak in a preprocessing step, and close it with a pipeline;
    - follow a four-step workflow from raw rows to an honest score.

setting-degrees = The highest degree of polynomial to choose from
setting-columns = The number of columns of noise
setting-keep = How many of those columns are kept
setting-seed = The first seed of the splits and of the synthetic data

case = { $own ->
        [yes] case
       *[no] tumour
    }
training = Training
validation = Validation
test = Test
word-optimism = Optimism
word-new = new
word-training = training
word-all = all
word-accuracy = Accuracy
on-validation = Chosen on validation
on-test = Chosen on the test
honest-report = An honest report
after-split = Selected after the split
before-split = Selected before the split
coin = The truth: a coin

section-parts = Three parts, three jobs
    .question = How can we know today how a model will do tomorrow?
    .text =
        Not from the rows that it learnt from: that is setting an exam with the homework's questions. We hide some rows, and let them stand in for the future. Since we also have choices to make, such as which model to use, we hide two lots. Here are { $own ->
            [yes] your table's cases
           *[no] the records of some breast tumours
        }, shuffled and cut 60 / 20 / 20:

        @parts
table-parts = What each part is for
    .columns = Part | Job | Used
    .cells =
        Training | Fit the weights | In every fit
        Validation | Choose the model | For every choice
        Test | Report the score | Once, at the end
chart-three-way-split = No row is in two parts. The test set takes part in no decision, which is what makes its score worth reporting.
    .x = Number of { cases }

section-choosing = Choosing on the test set
    .question = Why not do without validation, and keep whatever tests best?
    .text =
        Because the winner of a contest is partly good and partly lucky, and only the good part comes back on new data.

        Take synthetic points around a cubic curve: 60 to train on, 20 to validate and 20 to test. Fit polynomials of degree 1 to { $degrees }, and keep the one whose mean absolute error $E$ is lowest on the test. Then make 500 new points, to see its true error. In our first try, degree { $first_degree } wins:

        @optimism

        One try proves nothing, so we repeat it { $repeats } times. We also try choosing on the validation rows, and reporting the test error of that choice.
chart-test-optimism =
    { $test_flatters ->
        [yes] Choosing on the test reports an error that is too low: its interval lies to the right of zero.
       *[no] Choosing on the test has not clearly flattered here. The fewer the close rivals, the less luck there is to pick.
    } { $validation_is_fair ->
        [yes] Choosing on validation shows no such bias.
       *[no] Choosing on validation has no bias in theory, though its interval misses zero here, as one in twenty will.
    }
    .title = Mean optimism over { $repeats } tries
    .x = True error − reported error, with its 95% interval

section-scaling = A small leak: scaling first
    .question = Can the test set leak in before there is even a model?
    .text =
        Yes. **Data leakage** is any route by which held-out rows shape the training. The commonest is the scaler, which rewrites each feature using its mean $μ$ and its standard deviation $σ$:

        @scaling

        Those two numbers are learnt from data, like any weight. Here is the first feature of the first test { case }, scaled by the training rows alone, and then by all the rows:

        @scaling-worked
chart-scaling = This is what leaks: including the test rows shifts each feature's mean by this much. The scaler never sees the classes, so it has no answers to pass on, and the harm is usually slight.
    .title = How the test rows move the means
    .x = Feature
    .y = Shift, in standard deviations
table-scaling = A logistic regression's test scores
    .columns = Scaler fitted on | Accuracy | Log loss
    .rows = All rows | Training rows
scaling-leak = This code leaks, because it scales and then splits:
scaling-fix = This does not. A **pipeline** fits all its steps on the rows that it is given, and on no others:

section-selecting = A large leak: selecting first
    .question = Can a model seem to predict the toss of a coin?
    .text =
        The same slip does real damage when the step looks at the classes. Make a table of 100 rows, with { $columns } columns of random numbers and a class dealt at random. No model can expect more than 0.5.

        Now keep the columns that best match the class, { $keep } of them, and only then split the rows in half. { $selects ->
            [yes] Some columns match by chance, and the test rows have helped to pick them.
           *[no] This run keeps every column, so nothing is picked and nothing can leak.
        } On our first table, the test gives:

        @selection-worked
chart-selection-optimism = Each of { $tables } tables of noise is scored both ways. The mean accuracy is { $leaky_mean } when columns are selected before the split, and { $honest_mean } when after. Any skill to the right of the dashed line is an illusion.
    .title = Accuracy on pure noise
    .x = Test accuracy
    .y = Share of the tables (%)
selection-leak = The leak:
selection-fix = And the same cure:

section-workflow = A workflow with no leak
    .question = In what order should it all be done?
    .text =
        Here are the four steps, on 200 new points around the cubic:

        - **Hold out** a fifth of the rows, { $n_held }, before looking at anything.
        - **Choose** by cross-validation on the other { $n_rest }: each fifth of them takes a turn as the validation set, as the next lesson explains. Degree { $chosen } wins, with a root mean squared error (RMSE) of { $chosen_error }.
        - **Refit** that degree on all { $n_rest } rows.
        - **Test** once, and report whatever comes out. The RMSE is { $test_error }.

        The noise in these points has a standard deviation of { $noise }, so in the long run no model can do better than that. A test of { $n_held } rows may land on either side of it.
chart-workflow = This is all that the choice is based on. The test rows appear nowhere in it.
    .title = Choosing the degree
    .x = Degree

summary =
    - Fit on the training set, choose on the validation set, and report on the test set.
    - A score that was used to choose is optimistic.
    - Any step that learns from data can leak, and most of all one that sees the target.
    - Split first, and put every such step in a pipeline.

exercise-1 = You fill each missing value with its column's mean, and then split. Is that a leak? And if you replace a column by its logarithm?
    .answer = The first is, because the mean is learnt from all the rows. The second is not: each value is changed on its own, and nothing is learnt.
exercise-2 = A column of noise has a 5% chance of looking related to the class. How many of { $columns } such columns would you expect to look related?
    .answer = 0.05 × { $columns } = { $by_chance }. The more columns you search, the more convincing the best accidents become.
exercise-3 = How many polynomials does the four-step workflow fit, and how many of them meet the test rows?
    .answer = Five for each of the { $degrees } degrees, and the refit: { $fits } in all. Only the last one meets the test rows.
exercise-4 = The test error, { $test_error }, disappoints you. You try other models until it improves. What may you report?
    .answer = Not that last figure as an honest one. The test set has turned into a validation set, and an honest score now needs rows that have not been used.
