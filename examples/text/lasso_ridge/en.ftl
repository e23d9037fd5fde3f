introduction = There are two usual ways to charge a model for its weights. They look almost the same, yet one shrinks every weight, and the other throws whole features away. We see why, and let both loose on a table full of useless columns.
objectives =
    - write the ridge (L2) and lasso (L1) costs;
    - work out by hand what each does to a single weight;
    - explain why only the lasso gives exact zeros;
    - read a path of weights, and choose the penalty by cross-validation.

setting-noise = The number of columns of noise that are added
setting-alpha = The penalty α of the worked cases
setting-seed = The seed of the noise and of the folds

real-features = Real features
noise-columns = Noise
noise-word = noise
no-penalty = No penalty
same-error = Same error
same-penalty = Same penalty
solution = Solution
column-axis = Column
weight-axis = Weight

section-plain = Too many columns
    .question = Does least squares ignore a useless column?
    .text =
        { $own ->
            [yes] We predict `{ $target }` from your table's { $real } features.
           *[no] We return to the diabetes patients, with their { $real } measurements.
        } We add columns of random numbers, { $noise } in all, and train on { $n } rows. The features and the target are standardised, so all weights are on one scale, and always answering the mean has an RMSE of about 1. Least squares minimises:

        @error

        The first row's term is:

        @error-worked

        The RMSE is { $training_error } on the training rows, and { $test_error } on the other { $m }.
chart-weights = A column of noise deserves a weight of zero. Least squares gives it whatever helps on these particular rows.
    .title = The weights of least squares
    .x = { column-axis }
    .y = { weight-axis }

section-penalties = Two penalties
    .question = How should we charge for a weight?
    .text =
        By its square, which is **ridge**, or the **L2** penalty:

        @ridge

        Or by its size, which is the **lasso**, or the **L1** penalty:

        @lasso

        In both, $α$ sets the strength. Least squares gave the strongest feature $w = { $w }$. Its two charges, before they are multiplied by $α$, are:

        @penalties-worked
chart-penalties = Look near zero. The parabola flattens out, so a small weight is almost free. The V keeps its slope to the very end, so the last bit of a weight costs as much as any other.
    .title = The charge for one weight
    .x = { weight-axis }, w
    .y = Penalty

section-one = One feature, by hand
    .question = What does each penalty do to a weight?
    .text =
        With a single standardised feature, the least-squares weight is its correlation with the target, $r$. Take the strongest, `{ $strongest }`, and $α = { $alpha }$. Ridge divides:

        @ridge-alone

        The lasso subtracts, keeping the sign, and stops at zero. This is called **soft thresholding**:

        @lasso-alone
chart-shrinking = Ridge tilts the line, and reaches zero only where $r$ does. The lasso has a flat stretch, in which a weak feature gets no weight at all.
    .title = The weight, for α = { $at }
    .x = Correlation, r
    .y = { weight-axis }, w
    .slider = Penalty, α
    .frame = The lasso drops any feature with $|r| ≤ { $at }$.
table-one = The formulas against the library
    .columns = Penalty | By hand | aula
    .rows = Ridge | Lasso

section-two = Two features, in a picture
    .question = Where do the zeros come from?
    .text = Let $w_1$ be the weight of `{ $strongest }`, and $w_2$ that of a weaker feature, `{ $weaker }`. The weights with the same error form an ellipse around the least-squares solution. Those with the same penalty form a circle for ridge, and a diamond for the lasso. At the best weights the two shapes just touch, or else we could lower the error without raising the penalty.
chart-corners = A circle can be touched anywhere. A diamond is often touched at a corner, and its corners lie on the axes, where a weight is zero.
    .x = w₁
    .y = w₂
    .slider = Penalty, α
    .frame = Ridge gives { $ridge1 } and { $ridge2 }. The lasso gives { $lasso1 } and { $lasso2 }.

section-paths = The paths
    .question = What happens to all the weights as $α$ grows?
    .text = A **path** follows each weight from a weak penalty to a strong one. The same $α$ does not mean the same strength in both, so each has its own range. From $α = { $largest }$ on, the lasso keeps no feature at all.
chart-paths = Each line is a column. Ridge's lines fade towards zero together. The lasso's reach zero one after another. Each panel names its own largest weights.
    .x = α

section-choice = Choosing α
    .question = How strong should the penalty be?
    .text = The training error cannot say, since it always prefers none. As with any setting, we try many values on five folds of the training rows.
chart-choice = To the left the model is free to fit the noise. To the right it is close to always answering the mean. The dotted line marks the least validation error.

section-test = The test
    .question = Which penalty should we use?
    .text =
        It depends on the truth. The lasso suits a few strong features among many useless ones, and ridge suits many small effects. Here { $lasso_wins ->
            [yes] the lasso has the lower test error of the two.
           *[no] the lasso's test error is no lower than ridge's.
        } The lasso keeps { $real_kept } of the { $real } real features, and { $noise_kept } of the { $noise } columns of noise. Take its choice as a short list, and not as proof of what matters.
table-test = On the { $m } test rows
    .columns = Model | α | Real kept | Noise kept | RMSE
    .rows = { no-penalty } | Ridge | Lasso
chart-chosen-weights = The weights at the chosen penalties. Where the lasso has no bar, the weight is exactly zero, and that column need never be measured. Each panel has its own scale.
    .x = { column-axis }
    .y = { weight-axis }

summary =
    - Ridge charges for the squares of the weights, and the lasso for their sizes.
    - Ridge shrinks a weight by a factor. The lasso shrinks it by an amount, so it can reach zero.
    - Standardise first, and choose $α$ by cross-validation.
    - The **elastic net** mixes the two penalties. In aula it is `Lasso::l1_ratio`.

exercise-1 = A single feature has $r = 0.15$. What weight does each penalty give it, with $α = { $alpha }$?
    .answer = Ridge gives $0.15 / (1 + α) ≈ { $weak_ridge }$. The lasso gives $\max(0, 0.15 - α) = { $weak_lasso }$.
exercise-2 = With `{ $strongest }` alone, what is the least $α$ at which the lasso's weight is zero? And ridge's?
    .answer = For the lasso it is $|r| = { $r_size }$. For ridge there is none, since $r / (1 + α)$ only comes closer to zero.
exercise-3 = Two columns are copies of each other, and need a total weight of 1. Compare the penalties of giving it all to one, and of giving half to each.
    .answer = Ridge charges 0.5 and 0.25, so it shares the weight. The lasso charges 1 either way, so its choice between twins is arbitrary.
exercise-4 = You skip standardising, and record a length in millimetres instead of metres. Is the lasso more or less likely to drop it?
    .answer = Less. A weight 1,000 times smaller now does the same job, so the feature is 1,000 times cheaper, though it says nothing new.
