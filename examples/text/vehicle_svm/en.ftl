introduction = With two features, the boundary becomes a line and the margin a strip along it. Everything in this lesson carries over to a hundred features, but with two we can still see it.
objectives =
    - draw a linear model's boundary, and work out its margin;
    - translate between the two ways to write the penalty, $C$ and $λ$;
    - pick out the support vectors, and say why they matter;
    - bend the boundary with polynomial features, and judge whether that helped.

setting-c = The price of the hinge loss, C
setting-degree = The degree of the curved boundary

boundary-line = Boundary
margin-lines = Margins
support-vectors = Support vectors
errors = Errors
class-heading = { $own ->
        [yes] Positive
       *[no] Vehicle
    }

section-data = The data
    .question = { $own ->
        [yes] Can two numbers tell the classes apart?
       *[no] Do income and age tell us who owns a vehicle?
    }
    .text =
        { $own ->
            [yes] The features are $x_1$, which is `{ $feature1 }`, and $x_2$, which is `{ $feature2 }`.
           *[no] The power company has a second question: which customers already drive? It knows their income, $x_1$, and their age, $x_2$, and starts by asking 30 of them. The customers are synthetic, reconstructed from the rows that the lecture prints.
        } An SVM measures distances, so the features' scales matter. { $similar ->
            [yes] These two have similar spreads, so we can use them as they are.
           *[no] These two have very different spreads. We leave them so, to keep the charts in their own units, but a real model should standardise them first.
        }
table-sample = The first five { cases }
    .columns = { case-heading } | { income-axis } | { age-axis } | { class-heading }
chart-data = Each mark is a { case }. Where would you draw a straight line between the two kinds?
    .title = The sample
    .x = { income-axis }
    .y = { age-axis }

section-hypothesis = The hypothesis
    .question = What changes when there is a second feature?
    .text =
        Only $z$, which gains a weight. Gather the weights in a vector $w$ and the features in a vector $x$, and the formula no longer cares how many there are:

        @plane

        { $own ->
            [yes] We now take all the training cases.
           *[no] The company goes on to a larger survey, whose customers are numbered afresh.
        } Here is a logistic model fitted to { $n } training { cases }, at work on { case } { $row }:

        @z-worked

        The logistic function turns that into a probability of { $h }.
chart-probability-surface = The shade is the probability of yes. It changes in one direction only, so every threshold gives a straight boundary, and all of them are parallel.
    .title = Logistic regression on two features
    .x = { income-axis }
    .y = { age-axis }

section-margin = The boundary and its margin
    .question = How wide is the strip between $z = -1$ and $z = 1$?
    .text =
        Fix $z$ and solve for $x_2$, and you have a straight line. The boundary is the one with $z = 0$, and the margins are those with $z = ±1$:

        @boundary-line

        All three have the same slope, and each is $1 / |w_2|$ above or below the next. The margin is the distance straight across, which is shorter. With { $own ->
            [yes] the fitted weights:
           *[no] the weights that the lecture prints:
        }

        @margin

        So in any number of dimensions, a short weight vector means a wide margin.
chart-lecture-boundary = The solid line is where $z = 0$, and the dashed ones are where $z = ±1$.
    .title = { $own ->
        [yes] The fitted boundary
       *[no] The lecture's boundary, on the sample
    }
    .x = { income-axis }
    .y = { age-axis }
table-norm = From the weights to the margin
    .columns = Quantity | Value
    .rows = Length, ‖w‖ | Margin, 1 / ‖w‖

section-cost = The cost: C against λ
    .question = Why does one book write $λ$, and another $C$?
    .text =
        They are two spellings of one balance. With each class as a sign $s = ±1$, the lecture minimises the mean hinge loss plus a penalty:

        @cost-with-lambda

        scikit-learn and most SVM software put the dial on the loss instead:

        @cost-with-c

        Divide that by $nC$ and you get $J$, so both have the same minimum. A large $C$ is a small $λ$. For our { $n } training { cases }:

        @c-and-lambda
chart-margin-by-c = A small C makes intruders cheap, so the margin grows and takes in more { cases }. Beyond some value, raising C changes almost nothing.
    .title = The margins for C = { $at }
    .x = { income-axis }
    .y = { age-axis }
    .slider = C
    .frame = Here $λ = { $lambda_at }$. The margin is { $margin }, and there are { $support_at } support vectors.

section-descent = The descent
    .question = How does the boundary find its place?
    .text =
        By the same steps as with one feature. Each { case } with $sz < 1$ pulls the weights towards classifying it better, and the penalty pulls them towards zero:

        @subgradient

        We start with every weight at zero, where the cost is 1. After { $steps } steps it is { $end_cost }. The exact minimum is { $least_cost }.
chart-steps = Follow the direction of the boundary, and the width of the strip. While the weights are small, the dashed margins may lie outside the chart.
    .title = The boundary at step { $at }
    .x = { income-axis }
    .y = { age-axis }
    .slider = Step
    .frame = The cost is $J = { $step_cost }$, and the margin is { $step_margin }.

section-contours = The cost as a landscape
    .question = Could the descent get stuck in the wrong place?
    .text = No, because the hinge cost is convex: it has a single basin. A map has room for only two of the three parameters, so here $b$ follows the weights, keeping $z$ at the average { case } as it is in the last step.
chart-cost-contours = The path starts at the origin. Moving away from the origin narrows the margin, and moving around it turns the boundary.
    .title = The descent, over the cost's contours
    .x = Weight w₁
    .y = Weight w₂

section-support = The support vectors
    .question = Which { cases } decide where the boundary goes?
    .text = Those on a margin, inside the strip or on the wrong side: the **support vectors**. The rest pay no loss and pull on nothing. From here on we use aula's exact solver, with $C = { $c }$.
chart-boundary = The { $n_support } ringed { cases } hold the boundary. Without the other { $n_others }, the same C would give the same weights.
    .title = A linear SVM and its support vectors
    .x = { income-axis }
    .y = { age-axis }
table-solvers = The fitted model
    .columns = { $usual ->
        [yes] Quantity | aula | linfa-svm
       *[no] Quantity | aula
    }
    .rows = Weight w₁ | Weight w₂ | Intercept, b | Margin, 1 / ‖w‖ | ½‖w‖² + C Σ L

section-test = The test
    .question = On which side does a new { case } fall?
    .text =
        Work out $z$, and say yes if it is at least 0. For { case } { $row }:

        @z-worked

        So the answer is { $says_yes ->
            [yes] yes.
           *[no] no.
        }
table-predictions = The first five test { cases } (1 is yes)
    .columns = { case-heading } | { income-axis } | { age-axis } | y | ŷ
chart-test-errors = The same boundary, over the { $n_test } test { cases }. The rings mark those on the other class's side, { $n_errors } in all.
    .title = The errors on the test set
    .x = { income-axis }
    .y = { age-axis }

section-matrix = The confusion matrix
    .question = What kind of errors are the ringed ones?

section-rates = The rates
    .question = How good is the model, by each measure?
rates = @seven-rates

section-roc = The ROC curve
    .question = Can a model with no probabilities have a ROC curve?
    .text = Yes, because the curve needs only a ranking, and $z$ gives one. Each threshold on $z$ slides the boundary sideways. The area under the curve is { $auc }.
chart-roc = The marked point is the SVM's own boundary. The rest of the curve comes from lines parallel to it.

section-curved = A curved boundary
    .question = Must the boundary be straight?
    .text =
        No. Give the same SVM the powers and products of the features as extra columns. It is still linear in its weights, but the curve $z = 0$ can now bend. With degree 2:

        @quadratic

        Our model has degree { $degree }, and so { $n_terms } weights. Its test accuracy is { $curved_accuracy }, against { $accuracy } for the straight line. { $winner ->
            [straight] McNemar's test, which looks at the { cases } on which the two disagree, finds the straight line better.
            [curved] McNemar's test, which looks at the { cases } on which the two disagree, finds the curve better.
           *[neither] McNemar's test, which looks at the { cases } on which the two disagree, cannot tell them apart. So keep the simpler one.
        }
chart-polynomial-boundary = Trust the curve only where there are { cases }. Far from them, nothing holds it in place.
    .title = A boundary of degree { $degree }
    .x = { income-axis }
    .y = { age-axis }

summary =
    - With several features, $z = w · x + b$. The boundary is where $z = 0$, and the margin is $1 / ‖w‖$.
    - $C$ and $λ$ set the same balance from opposite ends: $λ = 1 / (2nC)$.
    - Only the support vectors shape the model: here, { $n_support } of the { $n } training { cases }.
    - Polynomial features bend the boundary. Whether that helps is for new data to say.

exercise-1 = The fitted weights are $w_1 = { $w1 }$ and $w_2 = { $w2 }$. If $x_1$ grows by 1, by how much must $x_2$ change to leave $z$ as it was?
    .answer = By $-w_1 / w_2 = { $trade }$. That is the slope of the boundary.
exercise-2 = { case-heading } { $row } has $z = { $z }$, and the margin is { $margin }. How far is this { case } from the boundary?
    .answer = Each unit of $z$ is one margin, so the distance is $|z| · m ≈ { $distance }$.
exercise-3 = You collect four times as many training { cases }, and want to keep $λ = { $lambda }$. What must $C$ be?
    .answer = Since $λ = 1 / (2nC)$, the product $nC$ must stay the same. So $C$ falls to a quarter, { $c_for_more_rows }.
exercise-4 = You multiply $x_1$ by 1,000, as when changing its unit, and fit again with the same $C$. Is the problem the same?
    .answer = No. A weight 1,000 times smaller now does the same job, so the penalty on that feature becomes a million times weaker, and the other feature bears nearly all of it. That is why an SVM's features are usually standardised.

correction-1 = It gives the margin of its printed weights as 0.75. That is their length, ‖w‖ = { $first_norm }. The margin is its inverse, { $first_margin }.
correction-2 = Those weights do not give its confusion matrix. The matrix comes from another model, a linear SVM with C = 1 on the 200 unscaled training rows, which aula trains here.
correction-3 = Its data is not published, so these customers are a reconstruction. One printed income, customer 205's, differs from it by a hundredth.
