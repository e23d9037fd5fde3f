introduction = Cross-validation works for any model. Here we write its loop out for a small neural network, where it is easy to get one thing wrong: each fold needs a new network.
objectives =
    - describe a network with one hidden layer, and its loss;
    - tell an epoch from a batch;
    - write the K-fold loop so that nothing leaks between folds;
    - report a score with its spread.

setting-folds = The number of folds, K
setting-hidden = The number of hidden units
setting-epochs = The number of passes over the training rows
setting-rate = Adam's learning rate, α
setting-seed = The seed of the folds; each network's is this plus its fold's number

case = { $own ->
        [yes] case
       *[no] tumour
    }
fold = Fold
mean = Mean
sd = Standard deviation
first-validation = Validation rows of fold 1

section-network = The network
    .question = What is it that we are going to test?
    .text =
        { $own ->
            [yes] The table has { $n } cases in { $classes } classes.
           *[no] The data is { $n } breast tumours from Wisconsin, each benign or malignant.
        } A **multilayer perceptron** takes a { case }'s scaled features $x$, of which there are { $features }. Its **hidden layer** forms { $hidden } weighted { $hidden ->
            [one] sum
           *[other] sums
        } of them and sets any negative one to zero, a rule called ReLU. A second layer gives each class a score $z_k$, and the **softmax** turns the scores into probabilities:

        @network

        That makes { $weights } weights to learn. They are trained on the **cross-entropy**: minus the logarithm of $p_y$, the probability given to the true class. For the validation { case } on which our first network does worst:

        @loss
chart-true-class = A { case } at the right is one that the network gets right with confidence. The further left it lies, the larger its loss.
    .title = What the first network gives the true class
    .x = Probability of the true class
    .y = Share of the { cases } (%)

section-loop = A new network for every fold
    .question = Why not keep training the same one?
    .text =
        Because it would remember. The rows that validate fold 2 are training rows in fold 1, so a network that was carried over would be tested on what it had already learnt. Each fold therefore starts from fresh random weights, and fits its own scaler.

        Training goes through the rows in **batches** of up to { $batch }, and one pass over them all is an **epoch**. After each batch, the **Adam** method moves every weight against $\hat g$, a running mean of its gradient. It divides by the root of $\hat v$, a running mean of the gradient's square, so that all weights move at a similar pace:

        @update

        In the first fold, with $α = { $rate }$, the loss is { $first_loss } in the first epoch and { $last_loss } in the last.
chart-loss-by-epoch = One line for each network. None starts where another left off. This is the loss on the training rows: it shows whether training works, not how the network does on new { cases }.
    .title = Training loss by epoch
    .x = Epoch
    .y = Cross-entropy

section-estimate = The estimate
    .question = So how good is this kind of network?
    .text =
        Each network classifies the fold that it never saw. The first gets { $right } of its { $m } { cases } right. We report the mean accuracy of all { $folds }, and the standard deviation:

        @accuracy

        This describes the recipe, not any one network. To put it to use, train one more on all the rows.
chart-accuracy-by-fold = A single { case } moves a fold's accuracy by about { $one_case }, so small steps between folds mean little.
table-folds = Accuracy on each fold's validation rows
    .columns = Fold | Network's seed | Accuracy

summary =
    - Everything that learns, the scaler included, starts afresh in every fold.
    - A falling training loss is no evidence about new rows.
    - Report the mean with its spread: here { $mean } ± { $sd }.
    - K folds cost K trainings. When one training takes days, a single validation set is the usual compromise.

exercise-1 = The first network trains on { $n_train } rows, in batches of { $batch }, for { $epochs } epochs. How many times are its weights updated?
    .answer = Dividing { $n_train } by { $batch } and rounding up gives { $batches } for each epoch. That is { $updates } updates in all.
exercise-2 = Check that the network has { $weights } weights.
    .answer = Each hidden unit has a weight for each feature and a bias, and each class has a weight for each hidden unit and a bias: ({ $features } + 1) × { $hidden } + ({ $hidden } + 1) × { $classes } = { $weights }.
exercise-3 = What is the loss of a network that gives each of the { $classes } classes the same probability?
    .answer = It is $-\ln(1 / { $classes }) = { $even_loss }$. A loss near that value means that little has been learnt yet.
exercise-4 = A colleague reports only the best fold, { $best }. What is wrong with that?
    .answer = The best of { $folds } scores is also likely to be the luckiest. It was picked by looking at validation rows, so it no longer estimates anything. The fair figure is the mean, { $mean }.
