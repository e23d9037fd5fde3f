introduction = A model can fail in two opposite ways: too stiff to follow the pattern, or so supple that it follows the noise. The remedies are opposite too, so we must know which fault we have. Two numbers are enough to tell.
objectives =
    - set a reference for the error that can be reached;
    - tell bias from variance by the training and validation errors;
    - choose a degree and a penalty by cross-validation;
    - read a learning curve, and pick the remedy that fits.

setting-rows = The number of rows in the sample
setting-noise = The standard deviation of the synthetic noise
setting-degree = The degree of the most flexible polynomial
setting-seed = The seed of the synthetic sample

x-axis = { $own ->
        [yes] { $feature1 }
       *[no] x
    }
y-axis = { $own ->
        [yes] { $target }
       *[no] y
    }
degree-title = Degree { $at }
legend-rows = Rows
legend-fit = Fit
legend-truth = Truth
legend-training = Training
legend-validation = Validation
legend-reference = Reference
legend-baseline = Always the mean
verdict-good = good fit
verdict-bias = high bias
verdict-variance = high variance
verdict-both = both
word-bias = bias
word-variance = variance
word-training = train
word-validation = val
word-reference = ref

section-reference = A reference for the error
    .question = Is an error of 3 good or bad?
    .text =
        There is no telling until we know what can be achieved. There are three usual yardsticks:

        - A trivial **baseline**, such as always predicting the mean. It shows only whether a model is of any use.
        - What people achieve at the same task.
        - The best model that already exists.

        The last two estimate the **reference**: the error that remains however good the model is, because the data is noisy.

        { $own ->
            [yes] We predict `{ $target }` from `{ $feature1 }`, with a sample of { $n } rows. The noise is unknown, so our reference is the least validation error of any degree on the whole table: { $reference }.
           *[no] Our { $n } rows are synthetic: a cubic curve plus noise. So for once we know the reference exactly. It is the noise's standard deviation, { $reference }.
        } The baseline's error is { $baseline }.

section-fits = Three fits
    .question = How flexible should a model be?
    .text =
        A polynomial's **degree** $d$ sets how much it can bend:

        @polynomial

        We measure its error on $m$ rows by the root mean squared error:

        @rmse

        For the straight line, the first row's term is below, and all the rows together give an RMSE of { $line_rmse }.

        @square-worked
chart-three-fits = The same { $n } rows each time. A model too stiff to bend with the pattern has high **bias**: it underfits. One that bends with the noise has high **variance**: it overfits, and another sample would give it quite another shape. Where a curve leaves the chart, it predicts values far beyond any in the data.
    .x = { x-axis }
    .y = { y-axis }

section-degree = Choosing the degree
    .question = Why not take the degree with the least training error?
    .text =
        Because that is always the highest. Each degree contains the one before, so it can only fit the same rows better. We need the error on rows that the fit has not seen, the **validation error**, which we get from five folds. Here it is least at degree { $best_degree }, where it is { $best_error }. { $best_is_highest ->
            [yes] That is the highest degree tried, so this sample shows no overfitting yet.
           *[no] The higher degrees fit the training rows better, and new rows worse.
        }
chart-fit-by-degree = The curve is fitted to all the rows. The two errors are means over the five folds.
    .title = { degree-title }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Degree
    .frame = The training RMSE is { $training }, and the validation RMSE is { $validation }.
chart-error-by-degree = The training error only falls. The distance from it up to the validation error is what the model has learnt by heart.
    .title = Error against degree
    .x = Degree
    .y = RMSE

section-diagnosis = The diagnosis
    .question = Which of the two faults does a model have?
    .text =
        Make two subtractions of errors, $E$. First compare the training error with the reference, and then the validation error with the training error:

        @gaps
table-symptoms = Reading the two gaps
    .columns = Training against reference | Validation against training | Diagnosis
    .cells =
        close | close | good fit
        much higher | close | high bias
        close, or lower | much higher | high variance
        much higher | much higher | both
table-diagnoses = Our three polynomials, against a reference of { $reference }
    .columns = Degree | Training | Validation | Bias | Variance | Verdict
diagnosis = A negative bias means that the model fits its own rows more closely than any model can fit new ones. Here a gap is called high if it passes a third of the reference. That is a rule of thumb: aula's `Diagnosis` also asks whether the differences between folds could explain it.

section-penalty = Regularisation
    .question = Can we keep a flexible model, and still calm it down?
    .text =
        Wild curves need huge weights. So we keep degree { $degree }, and charge for the size of the weights:

        @ridge

        With too small a $λ$, the model is as free to overfit as before. With too large a one, it flattens to a constant and underfits. Here the validation error is least at $λ = { $best_lambda }$, where it is { $best_lambda_error }. The best value depends on the data, and on how the cost is written.
chart-fit-by-lambda = The degree is the same at every position of the slider. Only the penalty changes.
    .title = Degree { $degree }, with λ = { $at }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Penalty, λ
    .frame = The training RMSE is { $training }, and the validation RMSE is { $validation }.
chart-error-by-lambda = This mirrors the chart of degrees: now the supple models are on the left. The training error only rises with λ.
    .title = Error against λ
    .x = λ
    .y = RMSE

section-weights = What the penalty does
    .question = What happens to the weights as $λ$ grows?
chart-weights-by-lambda = Each line is the weight of one standardised power. High powers resemble each other, so with little penalty they can take weights that partly cancel. As λ grows, all of them end up near zero.
    .title = Weights against λ
    .x = λ
    .y = Weight
    .higher = Higher powers

section-learning-curves = Learning curves
    .question = Is it worth collecting more rows?
    .text =
        A **learning curve** shows both errors as the training set grows, here from { $fewest } rows to { $most }. If the two curves meet well above the reference, the fault is bias, and more rows will not lower them. If they are still far apart, the fault is variance, and more rows will bring them together.
chart-learning-curves = For degree 1, the gap between the curves goes from { $stiff_first_gap } to { $stiff_last_gap }, and the validation error ends at { $stiff_end }. For degree { $degree }, the gap goes from { $supple_first_gap } to { $supple_last_gap }, and the error ends at { $supple_end }. The reference is { $reference }. Each panel has its own vertical scale.
    .x = Training rows
    .y = RMSE

section-remedies = What to do about it
    .question = The model is not good enough. What should we try first?
table-remedies = Each remedy treats one fault
    .columns = Remedy | Treats | Why
    .cells =
        Add features | high bias | The model has more to go on
        Raise the degree | high bias | The curve can bend more
        Lower λ | high bias | The weights are freer
        Get more rows | high variance | The noise averages out
        Drop features | high variance | There is less to learn by heart
        Raise λ | high variance | The curve is smoother
remedies = Diagnose first, because most remedies for one fault make the other worse. More rows never harm, but they are wasted on bias. Throwing rows away cures neither.

summary =
    - Judge an error against the reference, and use the trivial baseline only as a sanity check.
    - A training error well above the reference is bias. A validation error well above the training error is variance.
    - The degree and $λ$ both trade one fault for the other. Choose them by the validation error.
    - More rows cure variance, and do nothing for bias.

exercise-1 = People transcribe some recordings with an error of 10%. A model has 11% in training and 19% in validation. What is its fault, and what would you try?
    .answer = The bias is 1 point and the variance 8. It overfits: get more recordings, or regularise more.
exercise-2 = Another model has 18% in training and 19% in validation. A colleague offers ten times the data. Will that help?
    .answer = Hardly. The bias is 8 points and the variance 1, so more data can win about one point at most. It needs a more flexible model, or better features.
exercise-3 = Our best penalty was $λ = { $best_lambda }$, with { $n_train } training rows in each fold. scikit-learn's ridge adds up the squared errors instead of averaging them. What is its $α$?
    .answer = Multiply the whole cost by $m$, and you get $α = mλ = { $alpha }$.
exercise-4 = What is the lowest degree that can pass exactly through { $n_train } rows with different $x$? What would its training error tell you?
    .answer = It needs as many parameters as rows, and the intercept is one of them, so the degree is { $n_train } − 1. Its training error is 0 for any data at all, even pure noise, so it tells you nothing.
