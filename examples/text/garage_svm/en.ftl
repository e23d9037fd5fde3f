introduction = The same question as in logistic regression, but with no probabilities. A support vector machine (SVM) goes straight for the boundary between the classes, and keeps it as far from both as it can.
objectives =
    - turn a hypothesis and a threshold into a decision boundary;
    - find a model's margin from its weights;
    - tell a hard margin from a soft one, and say when each exists;
    - compute the hinge loss, and explain why only a few { cases } decide the model.

setting-lambda = The strength of the penalty, λ
setting-rate = The descent's learning rate, α
setting-threshold = The logistic model's threshold, in the first section

word-subject-to = subject to
boundary-line = Boundary
margin-band = Margin

section-boundary = A threshold makes a boundary
    .question = If we only want a yes or a no, do we need the probability?
    .text =
        { $own ->
            [yes] The feature $x$ is `{ $feature1 }`, and { $n } cases train the model.
           *[no] Again we guess from a home's floor area, $x$, whether it has a garage. We train on { $n } synthetic customers, reconstructed from the lecture's rows.
        } From now on we write the line as $z = wx + b$. A logistic model changes its answer where its probability crosses the threshold $t$:

        @threshold-to-z

        That happens at a single value of $x$, the **decision boundary**. For $t = { $threshold }$:

        @boundary-worked

        So the curve and the threshold together amount to one cut. Why not look for that cut directly?
chart-threshold = The boundary stands where the curve meets the threshold. At a threshold of 0.5 that is where $z = 0$.
    .title = From a threshold to a boundary
    .x = { area-axis }
    .y = Probability of yes, h
    .slider = Threshold
    .frame = A threshold of { $at } puts the boundary at { $cut }{ area-unit }.

section-margin = The margin
    .question = Many cuts may do equally well. Which is the safest?
    .text =
        The one with most room around it. An SVM puts the boundary at $z = 0$, and marks a strip from $z = -1$ to $z = 1$. The distance from the boundary to either edge is the **margin**, $m$:

        @margin

        So a small weight means a wide margin. { $printed ->
            [yes] The lecture's model has
           *[no] The model that we will fit has
        } $w = { $w }$ and $b = { $b }$:

        @margin-worked
chart-lecture-margin = The line is the boundary, and the band reaches one margin to each side of it. Inside the band, the model is in doubt.
    .title = { $printed ->
        [yes] The lecture's boundary and margin
       *[no] The fitted boundary and margin
    }
    .x = { area-axis }
    .y = { garage-heading }

section-hard = The hard margin
    .question = How wide can the strip be, if nobody may stand in it?
    .text =
        Write each class as a sign, $s = 2y - 1$: that is 1 for yes and −1 for no. Then $sz$ is positive when the model is right, and at least 1 when the { case } is also clear of the strip. A **hard margin** demands that of everyone:

        @hard-margin

        { $left_out ->
            [0] These { cases } can be parted by one cut, so a hard margin exists.
            [one] Our classes overlap, so no $w$ and $b$ can meet the demand, and aula refuses to fit. To see a hard margin, we leave out the one { case } who lies on the other class's side.
           *[other] Our classes overlap, so no $w$ and $b$ can meet the demand, and aula refuses to fit. To see a hard margin, we leave out the { $left_out } { cases } who lie on the other class's side.
        } The strip then widens until it touches both classes:

        @hard-worked
chart-hard-margin = The { cases } on the two edges are the **support vectors**. They alone hold the boundary in place: move any other a little, and nothing changes.
    .title = The widest empty strip
    .x = { area-axis }
    .y = { garage-heading }

section-hinge = The hinge loss
    .question = What if the classes overlap?
    .text =
        Then we let { cases } into the strip, and even across the boundary, but charge them for it. This is a **soft margin**. The charge is the **hinge loss**: how far $sz$ falls short of 1.

        @hinge

        { case-heading } { $row } has $x = { $x }$ and $s = { $sign }$:

        @hinge-worked
chart-losses = Right answers lie to the right of 0. The hinge and the logistic loss are both convex stand-ins for the 0-1 loss. But the hinge is exactly zero beyond the margin, so the { cases } out there have no say.
    .title = Three losses
    .x = Signed decision value, sz
    .y = Loss, L
    .hinge = Hinge
    .logistic = Logistic

section-soft = The soft margin
    .question = A wide margin, or few intruders?
    .text =
        The cost weighs one against the other. The mean hinge loss wants the strip empty. The penalty wants $w$ small, and so the strip wide. The balance is $λ$:

        @soft-cost
chart-soft-margin = A larger λ never narrows the margin, and never lowers the mean loss. If the band outgrows the chart, every { case } is inside it.
    .title = The soft margin for λ = { $at }
    .x = { area-axis }
    .y = { garage-heading }
    .slider = Penalty, λ
    .frame = The boundary is at { $soft_boundary }{ area-unit }, the margin is { $soft_margin }{ area-unit }, and the mean hinge loss is { $soft_loss }.

section-descent = Descending the hinge
    .question = Can we descend a cost that has corners?
    .text =
        Yes. The hinge has slope −1 on one side of its corner and 0 on the other, and at the corner either will do. This is called a **subgradient**. Only the { cases } with $sz < 1$ enter the sums:

        @subgradient

        { $pushes ->
            [yes] Under the model above, { case } { $row } pays a loss, and so is one of them.
           *[no] Under the model above, { case } { $row } pays no loss, and so adds nothing.
        } With a fixed rate the descent would hop across the corners for ever, so aula halves the rate whenever the cost stalls. { $converged ->
            [yes] After { $steps } steps it has reached the same cost as the exact solver.
           *[no] After { $steps } steps it is still short of the exact solver's cost. Try another `--rate`.
        }
chart-descent = The hinge cost is convex, like the cross-entropy, but it has creases where a { case } enters or leaves the strip.
    .title = The descent, over the cost's contours
    .x = Intercept, b
    .y = Weight, w
table-solvers = The model, by each method
    .columns =
        Quantity | { $printed ->
            [yes] Lecture |
           *[no] {""}
        } Descent | Exact
    .rows = Weight, w | Intercept, b | Boundary | Margin | Cost, J

section-test = The test
    .question = How does one cut do on new { cases }?
    .text =
        To predict, the margin is no longer needed. We say yes when $z ≥ 0$, which here means { $rises ->
            [yes] $x ≥ { $boundary }$.
           *[no] $x ≤ { $boundary }$.
        } { $printed ->
            [yes] This is the lecture's boundary, so that the counts can be followed on its slides.
           *[no] This is the fitted boundary.
        }
table-predictions = The first five test { cases } (1 is yes)
    .columns = { case-heading } | { area-axis } | { garage-heading }, y | Predicted, ŷ

section-rates = The rates
    .question = Which kind of error does this boundary favour?
    .text = Compare the sensitivity, which is the share of positives found, with the specificity, which is the share of negatives left alone. Sliding the boundary raises one at the other's expense.
rates = @seven-rates

summary =
    - A hypothesis and a threshold amount to a decision boundary. An SVM looks for it directly.
    - The margin is $1 / |w|$, so to widen it is to shrink the weight.
    - A hard margin exists only if the classes can be parted without error. A soft margin always exists.
    - The hinge loss is zero beyond the margin, so only the support vectors shape the model.
    - On { $n_test } new { cases }, this boundary's accuracy is { $accuracy }.

exercise-1 = Double both $w = { $w }$ and $b = { $b }$. What happens to the boundary, and to the margin?
    .answer = The boundary $-b / w$ stays at { $boundary }{ area-unit }. The margin $1 / |w|$ is halved, from { $margin } to { $half_margin }{ area-unit }.
exercise-2 = Three positive { cases } have $z = 2$, $z = 0.5$ and $z = -1$. Which are classified correctly, and what hinge loss does each pay?
    .answer = The first two are right. The losses are 0, { $hinge_at_half } and { $hinge_at_minus_one }. The second pays although it is right, because it stands inside the margin.
exercise-3 = Remove the { case } with $z = 2$ from the training set, keeping $λ = 0$. Does the SVM move? Would a logistic model?
    .answer = The SVM's solution is still a minimum, since that { case } adds nothing to the cost or to its gradient. The logistic loss there is { $logistic_at_two }, small but not zero, so the logistic model would move a little.
exercise-4 = In the hard-margin chart, the two support vectors are at { $hard_low } and { $hard_high }{ area-unit }. Find the boundary without training anything.
    .answer = The widest strip has its boundary midway between them, at { $hard_boundary }{ area-unit }.

correction-1 = Its model is not the minimum of its own cost. It costs { $printed_cost }, and the minimum is { $least_cost }. So the tables show two models: the lecture's and the fitted one. The lecture's is built from its printed boundary and margin, because its weights are rounded so far that they would move two customers.
correction-2 = It cuts the negative predictive value and F1 short at four decimals. Rounded, they are { $npv } and { $f1 }.
