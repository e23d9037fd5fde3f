introduction = There is more than one way to part two classes: with a line, with likeness, with distance or with questions. We try seven on the same { cases }, look at the boundary that each one draws, and ask whether their scores really differ.
objectives =
    - recognise a method by the shape of its boundary;
    - write an SVM in its dual form, and see where a kernel comes in;
    - say which setting makes each method more flexible;
    - compare models on the same folds, without mistaking luck for merit.

setting-train = The number of training rows for the maps
setting-gamma = How fast the kernel's likeness fades with distance, γ
setting-centres = The number of centres in k-means
setting-neighbours = The number of neighbours that vote
setting-depth = The greatest depth of the tree

approach-logistic = Logistic regression
approach-svm = Linear SVM
approach-kernel = Kernel SVM
approach-k-means = k-means, k = { $centres }
approach-neighbours = Neighbours, k = { $neighbours }
approach-tree = Tree of depth { $depth }
approach-forest = Random forest
verdict-better = better
verdict-worse = worse
verdict-unclear = cannot tell

section-linear = Straight boundaries
    .question = What do logistic regression and a linear SVM have in common?
    .text =
        { $own ->
            [yes] The features are `{ $feature1 }` and `{ $feature2 }`.
           *[no] Our synthetic customers own a vehicle when their income and age add up to more than about 100, give or take some noise. So the true boundary is straight, and any bend that a model finds is noise.
        } Every map below is learnt from the same { $n } { cases }. The features are standardised for all but the trees, so that neither counts more for its unit.

        Both of these methods use $z = w · x + b$. With the class as a sign $s = ±1$, they differ only in the loss, which is logistic for one and the hinge for the other:

        @two-losses
chart-regions-linear = The tint is the class that the model predicts there. Whatever the data, these two can only draw a straight line.
    .x = { income-axis }
    .y = { age-axis }

section-dual = The dual form
    .question = Can an SVM be written without its weights?
    .text =
        The best weights are always a blend of the training { cases }, with a multiplier $α_i$ for each:

        @dual-weights

        Put that into the cost, and the search for $w$ becomes a search for the multipliers. This is the **dual form**, and the original is the **primal**:

        @dual

        Of our { $n } multipliers, { $n_support } are not zero: those are the support vectors. The two forms give the same answer for { $agreed } of the other { $n_test } { cases }.
table-dual = One problem, solved both ways, on standardised features
    .columns = Form | w₁ | w₂
    .rows = Primal | Dual, Σ α s x

section-kernel = Kernels
    .question = What do we gain from the dual form?
    .text =
        In it the { cases } appear only in products $x_i · x_j$, which measure how alike two of them are. Swap that product for another measure of likeness, a **kernel**, and the same solver draws curves. The Gaussian kernel is 1 for identical { cases }, and fades with distance:

        @kernel

        For example, rows { $first } and { $second } differ by { $gap1 } standard deviations in one feature and by { $gap2 } in the other:

        @kernel-worked
chart-regions-kernel = Each support vector votes for its class, and the nearer it is, the more its vote counts. A larger γ makes the votes more local, and the boundary more winding.
    .x = { income-axis }
    .y = { age-axis }

section-distance = Going by distance
    .question = Why not just ask the most similar { cases }?
    .text =
        That is **k-nearest neighbours**: find the $k$ closest training { cases }, and take their majority. There is nothing to train. The distance between the same two { cases } as before is:

        @distance-worked

        {""}**k-means** summarises first. It groups the { cases } around $k$ centres without looking at their classes, and then gives each centre the class of most of its members.
chart-regions-distance = With k-means, each point takes the class of its nearest centre, so the boundary is made of straight pieces. The neighbours vote afresh at every point, and the fewer they are, the more ragged the boundary.
    .x = { income-axis }
    .y = { age-axis }

section-trees = Trees and forests
    .question = Can a few yes-or-no questions do the job?
    .text =
        A **decision tree** asks whether one feature is below some value, and then asks again within each half. It picks the question that leaves the halves least mixed. If a share $p$ of a group is positive, its **Gini impurity** is $G$, which is 0 for a pure group. For all our training { cases }:

        @gini-worked

        A deep tree learns its { cases } by heart. A **random forest** grows many, each on a random resample, and averages them so that their accidents cancel out.
chart-regions-trees = Each question is a cut parallel to an axis, so a tree can follow a slanting boundary only in steps. A forest has many more steps to work with.
    .x = { income-axis }
    .y = { age-axis }

section-scores = Which is best?
    .question = Are the differences more than luck?
    .text =
        We split all { $n_all } { cases } into ten **folds**. Each method trains on nine and is scored on the tenth, ten times over. They all get the same folds, so we can compare each with logistic regression fold by fold. If the interval of a difference includes 0, the data cannot tell the two apart.

        { $n_better ->
            [0] No method is clearly better than logistic regression
            [one] One method is clearly better than logistic regression
           *[other] { $n_better } methods are clearly better than logistic regression
        }, and { $n_worse ->
            [0] none is clearly worse.
            [one] one is clearly worse.
           *[other] { $n_worse } are clearly worse.
        }
chart-scores = Each bar is the range of true accuracies that fits the folds. Overlapping bars do not settle a comparison. The table's paired test is sharper, because it compares two methods on the same rows.
    .title = The seven approaches
    .x = Accuracy, with its 95% interval
table-scores = Each approach against logistic regression
    .columns = Approach | Accuracy | Difference (95% interval) | Verdict

summary =
    - Each family has its own kind of boundary: straight, smooth, made of pieces, or in steps.
    - The dual form needs only the likeness of pairs of { cases }, so a kernel can bend an SVM.
    - A larger $γ$, more centres, fewer neighbours and a deeper tree all add flexibility, which fits noise as well as signal.
    - Compare methods on the same folds. When the data cannot tell them apart, keep the simplest.

exercise-1 = With $γ = { $gamma }$, at what distance does the Gaussian kernel fall to one half?
    .answer = When $γ d^2 = \ln 2$, so at $d = { $half_distance }$ standard deviations.
exercise-2 = How many of the { $n } training { cases } could the linear SVM forget without changing any prediction?
    .answer = All those whose multiplier is zero: { $n } − { $n_support } = { $n_zero }.
exercise-3 = Into how many regions, at most, can a tree of depth { $depth } cut the plane?
    .answer = Each level can split every region in two, so the most is { $most_leaves }.
exercise-4 = What is the training accuracy of the nearest neighbour, with $k = 1$? What does that tell you?
    .answer = It is 1, unless two identical { cases } have different classes, because each is its own nearest neighbour. It tells you nothing about new { cases }. Run the lesson with `--neighbours 1` to see the honest score.
