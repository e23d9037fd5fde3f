introduction = From one number per { case }, logistic regression learns the probability of a yes. We build it from nothing: a hypothesis, a cost, a way to lower that cost, and an honest test.
objectives =
    - turn a straight line into a probability, and read it as odds;
    - explain why classifiers are trained on the cross-entropy;
    - write gradient descent in a dozen lines;
    - read a confusion matrix and a ROC curve, and choose a threshold.

setting-lambda = The strength of the penalty, λ
setting-rate = The descent's learning rate, α
setting-threshold = The probability from which the answer is yes

w0-axis = Intercept, w₀
w1-axis = Slope, w₁
along-w0 = Moving w₀, with w₁ = { $held_w1 }
along-w1 = Moving w₁, with w₀ = { $held_w0 }
probability-axis = Probability of yes, h
threshold-line = Threshold

section-data = The data
    .question = { $own ->
        [yes] Can one number tell the two classes apart?
       *[no] Can the size of a home tell us whether it has a garage?
    }
    .text =
        { $own ->
            [yes] The feature $x$ is `{ $feature1 }`. The class $y$ is 1 for a positive case, and 0 otherwise.
           *[no] A power company wants to offer electric cars to the customers who have somewhere to charge one. Its files hold each home's floor area, $x$, but say nothing of garages. So it asks a few customers, and notes $y = 1$ for a garage and $y = 0$ for none. Our customers are synthetic, reconstructed from the rows that the lecture prints.
        }

        The first { $n } { cases } are the **training set**, from which the model learns. The other { $n_test } stay out of its sight, to test it later.
table-training = The first { $shown } training { cases }
    .columns = { case-heading } | { area-axis } | { garage-heading }, y
chart-data =
    Each mark is a { case }. { $overlap ->
        [yes] The two classes overlap, so no single cut gets every { case } right. The honest answer is a probability.
       *[no] Here a single cut parts the two classes. New { cases } need not be so tidy, which is why we ask for a probability.
    }
    .title = The training { cases }
    .x = { area-axis }
    .y = { garage-heading }, y

section-hypothesis = The hypothesis
    .question = What shape of curve can stand for a probability?
    .text =
        The **hypothesis** $h(x)$ is the model's answer for a given $x$. Its **weights**, $w_0$ and $w_1$, are what it will learn. The first idea is linear regression:

        @line

        But a line runs on below 0 and above 1, where no probability can go. The sign function stays within bounds:

        @step

        But it is flat on both sides and jumps in between, so no derivative tells us how to improve it. We want a smooth step, a **sigmoid**. The **logistic function** is the usual one, and the arctangent gives another:

        @sigmoids
chart-hypotheses = The line is fitted by least squares. The other three are centred by hand at { $guess }{ area-unit }. Only the last two are both bounded and smooth.
    .x = { area-axis }
    .y = h(x)
    .line = Straight line
    .step = Sign function
    .logistic = Logistic function
    .arctangent = Arctangent

section-odds = Probability and odds
    .question = What do the weights mean?
    .text =
        For now, take { $printed ->
            [yes] the lecture's weights
           *[no] the fitted weights
        } as given: $w_0 = { $w0 }$ and $w_1 = { $w1 }$. For { case } { $row }, who has $x = { $x }$:

        @probability-worked

        A probability $p$ can also be told as **odds**: how many yeses there are for each no. For this { case } they are { $odds }. The logistic function is special because it makes $z$ the logarithm of the odds, or **logit**:

        @odds

        So equal steps in $x$ multiply the odds by equal factors. Here each further { $stride }{ area-unit } multiplies them by { $odds_factor }.
table-odds = Three ways to say the same thing
    .columns = { area-axis } | Logit, z | Odds | Probability

section-first-costs = Two costs that do not work
    .question = How do we tell good weights from bad ones?
    .text =
        A **cost** $J$ scores the weights by their errors on the $n$ training { cases }, and to learn is to find its minimum. That is easy if the cost is **convex**, shaped like a bowl, because then downhill always leads to the bottom. Regression uses the squared error:

        @squared-cost

        { case-heading } { $row } adds this term:

        @squared-worked
chart-cost-squared = Through the logistic function, the squared error levels off on both sides. It is not convex, and a search that starts on a plateau finds almost no slope to follow.
    .y = Squared cost
zero-one =
    We could simply count the errors instead. This is the **0-1 cost**, in which $ŷ$ is the predicted class, and $I$ is 1 for an error and 0 otherwise:

    @zero-one-cost
chart-cost-zero-one = The share of errors is a staircase. A small change of weights nearly always changes nothing, so it gives no direction either.
    .y = 0-1 cost

section-cross-entropy = The cross-entropy
    .question = Is there a cost that always shows the way down?
    .text =
        Look at the probability that the model gave to the true class, and charge minus its logarithm. That is one { case }'s **loss**, $L$. The cost is the mean loss, called the **cross-entropy** or logistic cost:

        @cross-entropy

        Since $y$ is 0 or 1, only one of the two terms ever counts. { case-heading } { $row } has $y = { $y }$ and $h = { $h }$:

        @cross-entropy-worked
chart-loss = A sure and right answer costs nothing. A sure and wrong one costs without limit.
    .title = The loss of one { case }
    .x = { probability-axis }
    .y = Loss, L
chart-cost-cross-entropy = The same two slices as before. This cost is convex: it has no false bottoms, and however wrong the weights are, there is a slope to follow.
    .y = Cross-entropy

section-penalty = Regularisation
    .question = Can a few { cases } justify a very sure model?
    .text =
        A steep curve claims to be sure. To make the model earn that, we add a charge for the size of the slope. This is **regularisation**, and $λ$ sets its strength. The intercept goes free, since it only places the curve.

        @penalised-cost
chart-penalty = The larger λ is, the flatter the curve. In the limit it gives every { case } the same probability: the share of positives in the training set.
    .title = The fitted curve for λ = { $at }
    .x = { area-axis }
    .y = { probability-axis }
    .slider = Penalty, λ
    .frame = The best slope is $w_1 = { $slope }$. Its mean loss is { $mean_loss }, and with the penalty $J = { $penalised }$.

section-gradient = The gradient
    .question = Which way is down?
    .text =
        The **gradient** $∇J$ holds the cost's derivative with respect to each weight. With no penalty, it is a mean of the errors $h - y$:

        @gradient

        At the minimum both are zero. In linear regression that condition, the normal equation, can be solved outright. Here the weights sit inside an exponential, and no formula gets them out. So we take small steps against the gradient, scaled by a **learning rate** $α$:

        @update

        One rate suits both weights only if they work on the same scale. So we measure $x$ in standard deviations from its mean, call that $u$, and descend on $z = v_0 + v_1 u$. Starting from $v_0 = { $start }$ and $v_1 = 0$, every { case } has $h = { $first_h }$. Below are the term of { case } { $row }, and the first step, which uses the mean of all { $n } terms:

        @update-worked

        The whole algorithm is that step in a loop:

section-descent = Gradient descent
    .question = What does learning look like?
    .text =
        Each step bends the curve a little further. { $converged ->
            [yes] After { $steps } steps the gradient is all but zero, and the descent stops.
           *[no] After { $steps } steps the gradient is still not zero: the descent has run out of steps without converging.
        }
chart-steps = The descent starts from a flat curve, at step 0, which gives everyone the same small probability.
    .title = The hypothesis at step { $at }
    .x = { area-axis }
    .y = { probability-axis }
    .slider = Step
    .frame = The cost is $J = { $step_cost }$.
chart-cost-by-iteration =
    { $cost_rose ->
        [yes] Some steps raise the cost. A rate of { $rate } is large enough to jump across the valley.
       *[no] No step raises the cost, so a rate of { $rate } is not too large.
    } This is the first chart to look at when a descent misbehaves.
    .title = The cost after each step
    .x = Step
    .y = { cost-axis }

section-minimum = The minimum
    .question = Do different methods end in the same place?
chart-descent = Each point of this map is a pair of weights, and each band a level of cost. The long valley holds the weights that put the boundary in about the right place. Moving along it makes the curve steeper or gentler.
    .title = The descent, over the cost's contours
    .x = { w0-axis }
    .y = { w1-axis }
table-solvers = The weights, with no penalty
    .columns = Method | w₀ | w₁ | Cost
    .rows =
        { $printed ->
            [yes] { printed-weights } |
           *[no] {""}
        } Our own loop | aula's descent | Newton's method | linfa-logistic
solvers =
    { $hand_agrees ->
        [yes] Our dozen lines end on the same weights as the library's descent.
       *[no] Our loop and the library's end apart: steps this long magnify the smallest rounding error.
    } { $overlap ->
        [yes] A convex cost has no false minimum, so every method that converges reaches the same cost, { $least_cost }. Newton's method uses the curvature as well as the slope.
       *[no] These training { cases } can be parted without error, so a steeper curve always costs less and there is no minimum. Each method just stops somewhere. A penalty, `--lambda`, cures that.
    }

section-test = The confusion matrix
    .question = How does the model do on { cases } that it has never seen?
    .text =
        To act, we must turn the probability into a class, $ŷ$. We say yes from a **decision threshold** upwards:

        @decision

        A prediction can then be a true positive (TP), a true negative (TN), a false positive (FP) or a false negative (FN). The **confusion matrix** counts all four. { $printed ->
            [yes] We test the lecture's printed weights, so that the counts can be followed on its slides.
           *[no] We test the weights that were fitted with $λ = { $lambda }$.
        }
table-predictions = The first five test { cases }
    .columns = { case-heading } | { area-axis } | { garage-heading } | h | ŷ

section-rates = Seven rates
    .question = Which single number sums up the matrix?
    .text =
        None does, because each rate answers its own question.

        - **Sensitivity**: of the true yeses, how many did we find? **Specificity** asks the same of the noes.
        - **Precision**: when we say yes, how often are we right? The **negative predictive value** asks the same of our noes.
        - **Accuracy** is the share of right answers. **F1** and the **geometric mean** each blend two rates, and are high only if both are.
rates = @seven-rates

section-threshold = Moving the threshold
    .question = Must the threshold be one half?
    .text = No. The threshold is our decision, and the model does not change with it. Lower it, and we miss fewer positives but raise more false alarms. Where to put it depends on what each kind of error costs.
chart-score-distribution = Each outline is one true class of test { cases }. Positives to the left of the line are missed, and negatives to its right are false alarms.
    .title = The probabilities given to each class
    .x = { probability-axis }
    .slider = Threshold
    .frame = At a threshold of { $at }, FN = { $missed } and FP = { $false_alarms }.
chart-rates-by-threshold = As the threshold rises, the sensitivity (recall) can only fall, and the specificity can only rise.

section-roc = The ROC curve
    .question = Can we judge the model before choosing a threshold?
    .text =
        The **ROC curve** tries every threshold. For each it plots the sensitivity against the share of negatives that raise a false alarm. Our threshold of { $threshold } gives one point. Its height is { $sensitivity }, and its distance from the left is:

        @roc-point

        The area under the curve, the **AUC**, is 1 for a perfect ranking and 0.5 for guessing. Draw one positive and one negative at random: this model gives the positive the higher probability { $auc_percent }% of the time, counting a tie as half.
chart-roc = The nearer the curve comes to the top left corner, the better. The diagonal is what guessing would give.
table-auc = The area under the curve
    .columns = Measure | Value
    .rows = AUC

section-validation = Choosing the threshold
    .question = On which { cases } may we choose it?
    .text = Not on those that will judge it, or the judgement would flatter us. We set { $n_validation } of the test { cases } aside as a **validation set**, choose there, and keep the other { $n_rest } to check the choice.
chart-validation-threshold = On the validation { cases }, the geometric mean peaks at { $chosen_gm }, for a threshold of { $chosen }.
    .title = Rates on the validation { cases }
    .x = Threshold
    .y = Rate
    .chosen = Chosen threshold
chart-validation-roc = The same choice, as a point on the validation set's ROC curve.
    .title = Validation ROC curve
table-validation = On the other { $n_rest } { cases }
    .columns = Threshold | Value | SNS | SPC | GM
    .rows = Initial | Chosen
validation =
    { $chosen_gains ->
        [yes] The chosen threshold also has the better geometric mean on { cases } that had no part in choosing it.
       *[no] On { cases } that had no part in the choice, the chosen threshold does no better. A peak on a small validation set is partly luck, which is why we check.
    }

summary =
    - Logistic regression passes a line through the logistic function. The line is the logarithm of the odds.
    - It is trained on the cross-entropy, which is convex. The squared and 0-1 costs are not.
    - Gradient descent repeats one step: move each weight against its derivative.
    - A threshold turns the probability into a class. Choose it on validation rows, and judge it on others.
    - On { $n_test } new { cases }, this model's accuracy is { $accuracy }.

exercise-1 = With $w_0 = { $w0 }$ and $w_1 = { $w1 }$, what probability does the model give for $x = { $asked }$?
    .answer = First $z = w_0 + w_1 x ≈ { $asked_z }$. The logistic function of that is { $asked_h }.
exercise-2 = At what $x$ does the probability reach 0.9?
    .answer = The odds are then 9, so $z = \ln 9$ and $x = (\ln 9 - w_0) / w_1$. That is { $x_at_90 }{ area-unit }.
exercise-3 = A { case } has $y = 0$. One model gives $h = 0.6$, and another $h = 0.99$. Compare their 0-1 losses at a threshold of 0.5, and their cross-entropy losses.
    .answer = Both are wrong, so both have a 0-1 loss of 1. Their cross-entropy losses are $-\ln 0.4 = { $loss_at_60 }$ and $-\ln 0.01 = { $loss_at_99 }$. Only the cross-entropy minds how sure the error was.
exercise-4 = A lazy model says yes to everyone. From the confusion matrix, find its accuracy, sensitivity, specificity and geometric mean.
    .answer = Its accuracy is the share of positives, ({ $tp } + { $fn }) / { $n_test } = { $share_yes }. Its sensitivity is 1 and its specificity 0, so its geometric mean is 0.
exercise-5 = Suppose that a missed positive costs nine times as much as a false alarm. If the probabilities can be trusted, which threshold costs least? What errors does it make here?
    .answer = Saying no costs $9p$ on average, and saying yes costs $1 - p$. They are equal at $p = 0.1$. With that threshold, FN = { $missed_at_10 } and FP = { $false_alarms_at_10 }.

correction-1 = Its weights are near the minimum of its own cost, but not at it. They cost { $printed_cost }, and the minimum is { $least_cost }. So the table of rates shows two models: the lecture's, built from its printed weights, and the fitted one.
correction-2 = It equates the 0-1 cost with the accuracy. That cost counts the errors, so it is 1 − accuracy.
correction-3 = One slide's decision rule gives 0 on both branches. At or above the threshold it should give 1.
correction-4 = It prints its weights rounded. That is why they give { $h_13 } and { $h_14 } for customers 13 and 14, a thousandth away from its own table.
