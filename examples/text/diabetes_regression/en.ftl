introduction = A regression predicts a number, and it is nearly always a little off. How far off, how sure can we be of that figure, and is it any good? We answer with cross-validation and three metrics.
objectives =
    - estimate an error by K-fold cross-validation, and say how much it varies;
    - compute MAE and RMSE, and read the gap between them;
    - explain R² as a comparison with the mean;
    - say why R² must be measured on new rows.

setting-folds = The number of folds, K
setting-test = The share of rows kept for the test
setting-seed = The seed of the shuffles

cases = { $own ->
        [yes] cases
       *[no] patients
    }
mean = Mean
sd = Standard deviation
training = Training
test = Test
the-mean = Always the mean

section-data = The data and the model
    .question = { $own ->
            [yes] How well do the other columns predict the target?
           *[no] How far will a patient's diabetes have advanced in a year?
        }
    .text =
        { $own ->
            [yes] The target $y$ is `{ $target }`, and there are { $n } cases.
           *[no] Efron, Hastie, Johnstone and Tibshirani (2004) published measurements of { $n } patients, such as age, body mass and blood pressure. The target $y$ is an index of how far the disease had advanced a year later.
        } The model is a linear regression on the $d = { $features }$ scaled features. Its prediction is:

        @model

        Before anything else, we put { $m } { cases } aside for the test. The other { $n_train } are for training.
table-target = The target's range, which gives the errors their scale
    .columns = Lowest | Mean | Highest

section-folds = Cross-validation
    .question = How can we measure the error without spending the test?
    .text = We could hold out some of the training { cases } for validation, but they might happen to be easy ones, or hard ones. **K-fold cross-validation** gives everyone a turn. Cut the training set into $K$ parts, called **folds**. Hold out one, train on the others, and measure the error on the one held out. Repeat for each.
chart-folds = Each band is a separate fit. The rows were shuffled, so its validation rows are scattered. Look down any column: each row is held out exactly once.
    .title = Cross-validation with K = { $at }
    .x = Training { cases }
    .slider = Folds, K
    .frame = The first fit trains on { $fold_train } { cases } and validates on { $fold_validation }. The mean error over the { $at } fits is { $mean_at }.

section-fold-errors = The mean and its spread
    .question = How much luck is there in one split?
    .text =
        Each fold gives an error $E_k$. Here it is the RMSE, a typical error size that the next section defines. We report their mean, and their standard deviation $s$:

        @fold-mean

        A single split could have told us anything from { $fold_least } to { $fold_most }. The mean is steadier, and it costs { $folds } fits in place of one. Five or ten folds are usual. With classes, make them **stratified**, so that each has the same mix.
chart-error-by-fold = The method is the same at every point. Only the rows differ, so the scatter is the luck of the split.
table-folds = The error on each fold
    .columns = Fold | RMSE

section-errors = MAE and RMSE
    .question = By how much is a prediction typically off?
    .text =
        Now for the $m = { $m }$ test { cases }. Each has a **residual**, $y - ŷ$. Some are positive and some negative, so a plain mean would let them cancel. The **mean absolute error** drops the sign:

        @mae

        The **mean squared error** squares them instead. That squares the units too, so we take its root to get them back:

        @rmse
table-errors = The first test { cases }
    .columns = Actual, y | Predicted, ŷ | Absolute error | Squared error
errors-worked =
    Add up the last two columns over all { $m }:

    @errors-worked
chart-residuals = Each point is one residual. A healthy model gives a level band around zero. A bend would call for a curved model, and a funnel would mean that some predictions are less certain than others.

section-outlier = What one bad prediction does
    .question = Why keep two metrics for the same thing?
    .text =
        Because squaring makes large errors count for more. The RMSE is never below the MAE, and equals it only if all errors are the same size. Their ratio is therefore a warning light:

        @ratio

        Bell-shaped errors give about 1.25. { $has_outliers ->
            [yes] Ours is well above that, so a few large errors dominate, and those rows deserve a look.
           *[no] Ours is not much above that, if at all, so no handful of huge errors dominates.
        } To see the light come on, let us spoil one prediction on purpose.
chart-outlier = Only one of the { $m } predictions changes. As its error grows, the RMSE pulls away from the MAE.
    .title = With one error of { $outlier }
    .y = Error
    .slider = That error, in MAEs
    .frame = The MAE is { $mae_at }, and the RMSE is { $rmse_at }.

section-r2 = R², the coefficient of determination
    .question = Is an error of { $rmse } large or small?
    .text =
        That depends on how much the target varies. **R²** sets the model's squared errors against those of ignoring the features and always answering the mean, $ȳ = { $test_mean }$:

        @r2

        It has no units. A perfect model scores 1, the mean scores 0, and anything worse is negative. { $explains ->
            [yes] This model explains { $r2_percent }% of the variation in the test set.
           *[no] This model explains none of the variation in the test set.
        }
chart-predicted-against-actual = A perfect model would put every point on the dashed diagonal, and the mean would put them all on the dotted line. R² says how much of that line's squared error the model has removed.

section-baseline = The metrics side by side
    .question = Does the model beat knowing nothing?
    .text = A **baseline** answers the training mean every time. Its MAE is { $baseline_mae }, against the model's { $mae }. { $beats_baseline ->
            [yes] So the features do help.
           *[no] So the model has not earned its keep.
        } The baseline's R² is at most 0, since the training mean is not quite the test's. The library linfa fits the same model, as a check.
table-metrics = On the { $m } test { cases }
    .columns = Metric | Model | linfa | Baseline
    .rows = MAE | MSE | RMSE | R²

section-noise = The trap in R²
    .question = If a new feature raises R², is it a good feature?
    .text = Not if R² was measured on the training rows. Least squares could always give the new column a weight of zero, so its fit cannot get worse, and chance nearly always lets it do a little better. To see this, we add columns of random numbers, which know nothing about the { cases }.
chart-noise-columns = With { $noise } columns of noise, the training R² goes from { $training_r2 } to { $noisy_training_r2 }, and the test R² from { $test_r2 } to { $noisy_test_r2 }. Only the second says what the columns are worth.
    .title = R² as noise is added
    .x = Columns of noise
    .y = R²

summary =
    - Cross-validation holds out each row once. Report the mean error with its spread: here { $fold_mean } ± { $fold_sd }.
    - MAE and RMSE are in the target's units. The RMSE weighs large errors more.
    - R² compares the model with always answering the mean.
    - On training rows, even noise raises R². Measure it on rows that the model has not seen.

exercise-1 = Suppose that the target is recorded in units ten times smaller, so every value is multiplied by 10. What happens to the MAE, the MSE and R²?
    .answer = The MAE is multiplied by 10, to { $mae_tenfold }, and the MSE by 100, to { $mse_tenfold }. R² stays at { $r2 }, because the factor cancels in its fraction.
exercise-2 = A better model halves every residual. What is its R²?
    .answer = Each square falls to a quarter, and so does the fraction: $1 - (1 - R^2) / 4$ gives { $r2_halved }.
exercise-3 = What is the largest possible $K$ for our training set, and what would it cost?
    .answer = It is { $n_train }, with one row in each fold. This is called leave-one-out. It takes { $n_train } fits, each on { $leave_one_out } rows.
exercise-4 = Two models have cross-validated errors that differ by a tenth of $s$. Is the lower one clearly better?
    .answer = Not on that evidence. The error moves by about { $fold_sd } just from one fold to another. Compare the two on the same folds, and see whether one wins consistently.

correction-1 = It says that adding variables never lowers R². That holds on the training rows only. On the test rows, noise takes it from { $test_r2 } to { $noisy_test_r2 }.
