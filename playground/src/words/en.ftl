# The playground's words. Keep each message on one line.

## The page

title = aula playground
view-play = Play
view-evaluate = Evaluate
crashed = The work stopped, perhaps for want of memory. Try fewer rows, or use the aula command.

## Data

data = Data
data-vehicle = Vehicle
data-garage = Garage
data-flowers = Flowers
data-cancer = Breast cancer
data-fraud = Fraud
data-moons = Two moons
data-circles = Circles
data-xor = XOR
data-spiral = Spirals
data-cubic = Noisy cubic
data-diabetes = Diabetes
data-own = Your file
name-yes = yes
name-no = no
name-income_keur = income (k€)
name-age_years = age (years)
name-area_m2 = area (m²)
name-garage = garage (1 = yes)
name-petal_length_cm = petal length (cm)
name-petal_width_cm = petal width (cm)
name-daisy = daisy
name-rose = rose
name-tulip = tulip
name-mean_radius = mean radius
name-mean_texture = mean texture
name-benign = benign
name-malignant = malignant
name-amount = amount
name-distance = distance
name-bmi = body mass index
name-progression = progression
credit = Breast cancer: two columns and 200 rows of Breast Cancer Wisconsin (Diagnostic), by Wolberg, Mangasarian, Street and Street (1993), doi:10.24432/C5DW2B, under CC BY 4.0. Diabetes: Efron, Hastie, Johnstone and Tibshirani (2004). The other data is synthetic.

## The user's own points

own = Use your own file
choose-file = A CSV file or a workbook
own-x = Horizontal axis
own-y = Vertical axis
own-class = Class
none = None: predict the vertical axis
own-use = Draw these columns
own-hint = At most { $points } rows are drawn. They become part of the page's address, so whoever gets the link, or reads the browser's history, gets them too.
own-rows = Rows drawn: { $shown } of { $rows }. Rows with a missing cell are left out, and a long table is sampled at random.
own-class-count = The number of classes in “{ $column }” is { $count }, and the page draws from 2 to { $most }. Choose another column.
own-not-drawable = These columns have no complete row, or their numbers are too large or too close together to draw. Choose others, or rescale them.

## Models

model = Model
model-logistic = Logistic regression
model-linear-svm = Linear SVM
model-rbf-svm = RBF SVM
model-neighbours = Nearest neighbours
model-tree = Decision tree
model-forest = Random forest
model-boosting = Gradient boosting
model-polynomial = Polynomial regression
about-logistic = A straight boundary. A larger λ shrinks the weights, so the model is less sure of itself.
about-linear-svm = Only the ringed points hold the boundary in place. A larger λ widens the margin.
about-rbf-svm = A larger γ lets the boundary bend more sharply. A larger C punishes each error more.
about-neighbours = The k nearest points decide. A small k follows the noise.
about-tree = Each node cuts along one axis. A deep tree learns the points by heart.
about-forest = The mean of many trees, each grown on a random draw of the points.
about-boosting = Each small tree corrects those before it. Too many begin to fit the noise.
about-polynomial = A high degree can follow the noise. A larger λ calms the curve.
knob-lambda = Penalty λ
knob-gamma = Kernel's γ
knob-c = Cost of an error, C
knob-k = Neighbours, k
knob-depth = Greatest depth
knob-min_leaf = Fewest points in a leaf
knob-trees = Trees
knob-shrinkage = Learning rate
knob-leaves = Leaves in a tree
knob-degree = Degree
knob-rate = Learning rate α

## The main chart

board = The points and the model
tools = Drag a point to move it. A click or a tap will:
add = Add
add-point = Add a point
delete = Delete
keys = The arrows move the ring, finely with Shift. Enter adds a point. Space picks up the nearest one, and puts it down. Delete removes it.
undo = Undo
reset = Reset
save = Save
boundary = boundary
margins = margins
support-vectors = support vectors
prediction = prediction
probability-of = P({ $class })
training-error = Training error, on the { $points } points: { $error }.
training-rmse = Training RMSE, on the { $points } points: { $error }.
support-count = Support vectors: { $count }.
not-converged = The solver stopped before it converged, so this fit is only approximate.
need-two-classes = Add points of at least two classes.
need-two-points = Add at least two points.
too-many-points = The page holds at most { $points } points. Delete one first.
no-such-chart = That chart cannot be drawn from these points.

## Validation

validation-error = Validation error of the finished fit, over { $folds } folds: { $error }. The confusion matrix and the ROC curve also judge each point by a model that has not seen it.
validation-rmse = Validation RMSE of the finished fit, over { $folds } folds: { $error }. Each point is predicted by a model that has not seen it.
too-few-to-validate = Validation needs four points, with at least two of each class.
error-rate = error rate
your-setting = your setting
positive-class = Positive class: { $class }

## Gradient descent

descent = Fit by gradient descent
run = Play
pause = Pause
one-step = One step
rewind = To the start
descent-start = Step 0. Every weight is 0, and the cost is { $cost }. The lowest possible is { $lowest }.
descent-falling = Step { $step }. The cost has fallen from { $first } to { $cost }. The lowest possible is { $lowest }.
descent-arrived = Step { $step }. The cost is { $cost }: the descent has all but reached the minimum.
descent-overshooting = Step { $step }. The cost is { $cost }, and the last steps have not all lowered it. At α = { $rate } they jump across the valley instead of settling in it. Try a smaller rate.
descent-diverging = Step { $step }. The cost has risen from { $first } to { $cost }. The gradient shows the way down only nearby. At α = { $rate } a step is so long that it crosses the valley and lands higher up the other side. Lower the rate.
descent-needs-two-classes = Gradient descent is drawn only for two classes.
descent-needs-a-line = Gradient descent is drawn only for a line. Set the degree to 1.
contours-title = The path over the cost
contours-slice = The contours hold the intercept at its best value.
costs-title = The cost at each step
minimum = minimum
path = path
step = step
cost = cost J
intercept = intercept b
weight = weight w
weight-1 = weight w₁
weight-2 = weight w₂
formulas = This step, in numbers
formulas-hint = Each x is standardised: less its mean, over its standard deviation. For classes, y is −1 or 1. θ holds the intercept b and the weights w.

## Code

code = The same in Rust
save-code = Save the code
share = The address holds all that you see. To set an exercise, share this file, and the part of the address from the # on.

## Evaluate

evaluate-intro = Choose a table and the column to predict. aula compares models, tests the best on rows that it held back, and writes a report. Your file stays on this computer.
drop = Drop a CSV file or a workbook here, or choose one.
limit = Up to { $megabytes } MB. For a larger file, use the aula command.
too-large = This file is over the page's limit of { $megabytes } MB. Use the command, which takes far larger ones: aula evaluate FILE --target COLUMN
target = The column to predict
options = Options, if any (--help lists them)
start = Evaluate
cancel = Cancel
cancelled = Cancelled.
reading = How the file was read
save-report = Save the report
save-model = Save the model
save-json = Save the results as JSON
model-hint = The command can use the saved model:
