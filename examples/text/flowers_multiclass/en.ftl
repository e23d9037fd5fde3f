introduction = With three classes there is no single positive one. Each class gets its own precision and recall, and there are three ways to boil them down to one number. Then we train two models that choose among several classes.
objectives =
    - read a confusion matrix of any size;
    - compute precision, recall and F1 for each class;
    - choose between the macro, weighted and micro averages;
    - explain softmax and one-vs-rest.

setting-flowers = The number of synthetic flowers
setting-c = The logistic regressions' C; a smaller one penalises the weights more
setting-seed = The seed of the synthetic flowers and of the split

class-names =
    rose | { rose }
    tulip | { tulip }
    daisy | { daisy }
    other | other
rose = rose
tulip = tulip
daisy = daisy
case = { $own ->
        [yes] row
       *[no] flower
    }
word-accuracy = Accuracy
macro = Macro average
weighted = Weighted average
one-vs-rest = One-vs-rest

section-matrix = A larger matrix
    .question = Which flower is mistaken for which?
    .text =
        A model names ten flowers: three roses, four tulips and three daisies. With $N$ classes, the confusion matrix has $N$ rows and $N$ columns. The right answers are still on the diagonal:

        @accuracy
chart-confusion-matrix = Each cell off the diagonal is one kind of mistake. Read along the bottom row: one daisy was called a rose. Read down the last column: nothing else was ever called a daisy.

section-classes = One class at a time
    .question = What is a false alarm, when there are three classes?
    .text =
        Pick one class as the positive one, and merge the others. Take the rose. Its diagonal cell is TP = 2. The rest of its column is FP = 2, and the rest of its row is FN = 1. Its precision $P$, its recall $R$ and its F1 follow as usual:

        @rose
chart-against-the-rest = The same ten flowers, three times over. Each mistake appears twice: as a miss for its true class, and as a false alarm for the class that it was given.
table-classes = Each class against the rest
    .columns = Class | Precision | Recall | F1 | Flowers
    .rows = { rose } | { tulip } | { daisy }

section-averages = Three averages
    .question = How do three precisions become one?
    .text =
        The **macro** average gives each class one vote:

        @macro

        The **weighted** average gives each class as many votes as it has flowers, $m_k$:

        @weighted

        The **micro** average adds up the counts first, and divides once:

        @micro

        Every flower gets exactly one answer, so the micro average is just the accuracy. Recall and F1 are averaged in the same three ways.
table-averages = The averages for the ten flowers
    .columns = Average | Precision | Recall | F1
    .rows = Macro | Weighted | Micro

section-rare = When one class is rare
    .question = Does it matter which average we report?
    .text = Hardly, while the classes are of a size. But imagine a model that finds nine in ten roses and tulips, and only two of the ten daisies. Now make the roses and the tulips commoner. If a rare class matters as much as the others, the macro average is the one that will tell you when it is failing.
chart-rare = The bars never change, and nor does the macro average. The weighted one drifts up towards the common classes, until the daisies all but vanish from it.
    .title = { $at } roses, { $at } tulips and 10 daisies
    .y = Recall
    .slider = Roses, and tulips
    .frame = The macro recall is { $macro_at }, and the weighted recall is { $weighted_at }.

section-softmax = Softmax and one-vs-rest
    .question = How does a logistic regression choose among more than two?
    .text =
        One way is **one-vs-rest**: train a two-class model for each class, and take the most confident. The other is to train them together. Each class gets a linear score $z_k$, and the **softmax** turns the scores into probabilities that add up to 1:

        @softmax

        We train both on { $n_train } { $own ->
            [yes] rows of your table
           *[no] synthetic flowers, described by the length and width of their petals
        }. The test { case } that softmax is least sure of has $x_1 = { $x1 }$ and $x_2 = { $x2 }$.
table-softmax = The softmax for that { case }
    .columns = Class | Score, z | exp(z) | Probability
softmax-worked =
    Divide each exponential by their sum. For the first class:

    @softmax-worked

section-regions = The two models compared
    .question = Do they draw the same boundaries?
    .text = Each point of the plane goes to the class with the highest score. The scores are linear, so in both models the boundaries are straight lines. They need not be the same lines, since one-vs-rest fits each score without regard to the others.
chart-decision-regions = The tint is the predicted class, and the marks are the { $m } test { cases }. A mark on another class's tint is an error.
    .x = { $own ->
            [yes] { $feature1 }
           *[no] Petal length (cm)
        }
    .y = { $own ->
            [yes] { $feature2 }
           *[no] Petal width (cm)
        }
table-compare = On the test { cases }, with 95% intervals
    .columns = Measure | Softmax | One-vs-rest
    .rows = Accuracy | Macro F1 | Log loss
verdict =
    McNemar's test looks at the { cases } that only one model gets right, and asks whether chance could explain the split. { $softmax_wins ->
        [yes] Here it could not: softmax is the more accurate.
       *[no] { $rest_wins ->
        [yes] Here it could not: one-vs-rest is the more accurate.
       *[no] Here it could, so these rows do not show that either is more accurate.
    }
    }

summary =
    - For each class, recall reads along its row of the matrix, and precision down its column.
    - The macro average counts classes alike. The weighted one counts rows alike, and the micro one is the accuracy.
    - Report the macro average when rare classes matter, and look at the classes one by one as well.
    - Softmax trains all the classes together, and one-vs-rest trains a model for each.

exercise-1 = From the matrix of the ten flowers, find the tulip's precision and recall.
    .answer = Its diagonal cell is 3. Its column adds up to 4, and so does its row. The precision is { $precision_tulip }, and the recall is { $recall_tulip }.
exercise-2 = The daisy's precision is perfect. Is the model perfect on daisies?
    .answer = No. Whatever it calls a daisy is one, but it misses one of the three. Its recall is { $recall_daisy }, and its F1 is { $f1_daisy }.
exercise-3 = The weighted recall is { $recall_weighted }, the same as the accuracy. Is that a coincidence?
    .answer = No. A class's recall is its TP over $m_k$, and its weight is $m_k / m$. The $m_k$ cancels, which leaves the sum of the diagonal over $m$.
exercise-4 = Add 5 to each of the { $classes } scores in the softmax table. What is the first class's probability?
    .answer = Still { $p_first }. Every exponential is multiplied by $e^5$, which cancels. Only the differences between scores matter.
