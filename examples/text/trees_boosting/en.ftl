introduction = One tree is easy to read, and seldom accurate. Many trees together are among the best models there are for tables. We build the two ways to combine them by hand: bagging averages deep trees, and boosting adds up shallow ones.
objectives =
    - say how a regression tree chooses its cuts, and what depth does;
    - explain why an average of noisy trees beats one of them;
    - work through a round of boosting;
    - say why boosting must be stopped, and bagging need not be.

setting-rounds = The number of trees in bagging, and of rounds in boosting
setting-rate = Boosting's learning rate, ν
setting-depth = The depth of boosting's trees
setting-seed = The seed of the synthetic rows and of the resamples

x-axis = { $own ->
        [yes] { $feature1 }
       *[no] x
    }
y-axis = { $own ->
        [yes] { $target }
       *[no] y
    }
residual-axis = Residual
legend-rows = Training rows
legend-model = Fit
boosting-training = Boosting, training
boosting-validation = Boosting, validation
bagging-validation = Bagging, validation
best-round = Best round

section-tree = One tree
    .question = Can yes-or-no questions predict a number?
    .text =
        { $own ->
            [yes] We predict `{ $target }` from `{ $feature1 }`.
           *[no] Our rows are synthetic: a cubic curve plus noise. In the long run no model can have an RMSE below the noise's, { $noise }.
        } We train on { $n } rows, validate on { $n_validation } and keep { $m } for the test.

        A **regression tree** cuts the rows in two at some $x$, and then cuts each part again. A part that is not cut is a **leaf**, and predicts the mean of its rows. Each cut is the one that leaves the least sum of squares:

        @squares

        With no cut, $S = { $before }$. The best single cut makes it { $after }.
chart-tree = Each step is a leaf. A shallow tree has too few steps to follow a curve, which is bias. A deep one has a step for nearly every row, noise and all, which is variance.
    .title = A tree of depth { $at } at most
    .x = { x-axis }
    .y = { y-axis }
    .slider = Depth
    .frame = Leaves: { $leaves }. The training RMSE is { $training }, and the validation RMSE is { $validation }.

section-bagging = Bagging
    .question = Can many overfitted trees make one good model?
    .text =
        They can do better than one, if they err in different ways. Draw { $n } rows from the training set with replacement, so that some come twice and some not at all. That is a **bootstrap** sample. Grow a full tree $T_b$ on each of $B$ such samples, and average them. This is **bagging**:

        @bagging

        At $x = { $x }$, the first three trees give:

        @bagging-worked

        A **random forest** can also limit each cut to a few features drawn at random, so that the trees differ more. With one feature, it is just bagging.
chart-bagging = Each tree chases the rows that it happened to draw, and the average softens those jumps. It cannot remove them, since all the trees draw on the same rows.
    .title = Bagging, with B = { $at }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Trees, B
    .frame = The validation RMSE is { $validation }.

section-boosting = Boosting
    .question = What if each tree learnt from the mistakes of those before it?
    .text =
        Start with a model $F_0$ that always answers the mean. In round $k$, find what is still missing in each row, its **residual**. Fit a small tree $T_k$ to the residuals, and add a fraction $ν$ of it, the **learning rate**:

        @boosting

        For the first training row, in the first round:

        @residual-worked

        The first tree puts that row in a leaf whose mean residual is { $step }, so:

        @round-worked

        It is called **gradient boosting** because the residual is the way down for the squared error. Put the negative gradient of the log loss in its place, and the same loop classifies.

        @gradient

section-rounds = Round by round
    .question = How do trees of depth { $depth } add up to a curve?
    .text = No tree tries to fit the data. Each fits only what the sum so far has left over.
chart-boosting = The first panel shows the residuals before this round, and the tree that is fitted to them. The second shows the sum, once a fraction { $rate } of that tree has been added. When the residuals have no pattern left, further trees can only fit noise.
    .tree = The tree of round { $at }
    .total = The sum after round { $at }
    .x = { x-axis }
    .slider = Round
    .frame = The training RMSE is { $training }, and the validation RMSE is { $validation }.

section-stopping = When to stop
    .question = Are more trees always better?
    .text =
        In bagging they do no harm, because an average only settles down. In boosting each tree makes the model more flexible. So we watch the validation error, and keep the rounds up to its lowest point. This is **early stopping**. Here that is round { $best }, with { $best_error }. { $overfits ->
            [yes] By round { $rounds } it has risen to { $last_error }.
           *[no] At round { $rounds } it is { $last_error }, so this run has hardly begun to overfit.
        }
chart-error-by-round = Boosting's training error never rises, so it cannot tell us when to stop.
    .title = Error against the number of trees
    .x = Trees
    .y = RMSE

section-test = The test
    .question = Do our loops do what the library does?
    .text = In outline, yes. The library draws other samples. Its boosting sorts each feature into bins for speed, grows a tree by leaves instead of levels, and keeps leaves from being too small. So its errors need not equal ours. Without `trees`, it finds the best round by itself.
table-test = On the { $m } test rows
    .columns = Model | Trees | RMSE
    .rows = One full tree | Our bagging | aula's forest | Our boosting | aula's boosting

summary =
    - A tree predicts the mean of a leaf. Its depth trades bias for variance.
    - Bagging averages deep trees that were grown apart, and lowers the variance.
    - Boosting adds shallow trees in turn, each fitted to the residuals, and lowers the bias.
    - Choose boosting's number of rounds on validation rows. A smaller rate needs more of them.

exercise-1 = What share of the { $n } training rows does one bootstrap sample leave out, on average?
    .answer = A row escapes one draw with probability $1 - 1 / n$, and all of them with $(1 - 1 / n)^n$. That is { $left_out }%.
exercise-2 = Suppose that every tree fitted a row's residual exactly. With $ν = { $rate }$, how much of it would be left after ten rounds?
    .answer = Each round leaves $1 - ν$ of it, so ten leave { $left }%.
exercise-3 = What does each of the three models predict for an $x$ far beyond the greatest in the training rows?
    .answer = The same as at that greatest $x$. Every tree sends it to its last leaf, so none of them can continue a trend.
exercise-4 = You have a hundred computers. Which method can grow all its trees at once?
    .answer = Bagging, whose trees know nothing of each other. A boosted tree needs the residuals of all those before it.
