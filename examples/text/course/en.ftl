# What the lessons share. A lesson's own file may replace any of these messages.

course = Machine learning, worked by hand and by code
    .text = Thirteen lessons that follow two lectures, and two that go further. Each takes a question through its formula, a worked case, a chart and the few lines of Rust that compute it, and ends with exercises. Every result on these pages is computed when the page is written, so you can change a setting or bring your own table.
part-classification = Classification, after Joaquín Luque's slides
part-evaluation = Model evaluation, after the page “Avaluació de models”
part-beyond = Beyond the lectures

## The lessons' titles

garage_logistic = { $own ->
        [yes] Logistic regression, step by step
       *[no] Logistic regression: who has a garage?
    }
garage_svm = Support vector machines: the widest margin
vehicle_svm = { $own ->
        [yes] An SVM on two features
       *[no] An SVM on two features: who owns a vehicle?
    }
vehicle_approaches = Seven ways to draw a boundary
segmentation_pca = With no target: segments and principal components
data_leakage = Splitting the data without a leak
diabetes_regression = Measuring a regression: MAE, RMSE and R²
mlp_kfold = Cross-validating a neural network
confusion_basics = Beyond accuracy: precision, recall and F1
breast_cancer_roc = ROC and precision-recall curves
fraud_imbalance = Imbalanced classes
flowers_multiclass = More than two classes
bias_variance = Bias and variance: diagnosing a model
lasso_ridge = L1 against L2: the lasso and ridge
trees_boosting = From one tree to bagging to boosting

# Each class as the data names it, then as a chart does.
class-names =
    yes | yes
    no | no
    malignant | malignant
    benign | benign
    rose | rose
    tulip | tulip
    daisy | daisy

## The classification lessons speak of customers, unless the table is the reader's own.

case = { $own ->
        [yes] case
       *[no] customer
    }
cases = { case }s
case-heading = { $own ->
        [yes] Line
       *[no] Customer
    }
area-axis = { $own ->
        [yes] { $feature1 }
       *[no] Floor area (m²)
    }
area-unit = { $own ->
        [yes] {""}
       *[no] {"\u00A0"}m²
    }
garage-heading = { $own ->
        [yes] Positive
       *[no] Garage
    }
income-axis = { $own ->
        [yes] { $feature1 }
       *[no] Income (thousand € a year)
    }
age-axis = { $own ->
        [yes] { $feature2 }
       *[no] Age (years)
    }
word-if = if
cost-axis = Cost, J
descent-steps = Steps
descent-end = Last step
printed-weights = The lecture's weights
fitted-weights = Fitted weights
setting-train = The number of training rows

chart-confusion-matrix = Right answers lie on the diagonal: TP = { $tp } at the top left and TN = { $tn } at the bottom right. The other two cells are the errors: the missed positives, FN = { $fn }, and the false alarms, FP = { $fp }.
    .title = Confusion matrix of the test { cases }
table-rates = Counts and rates on the { $n_test } test { cases }

section-learning-curve = The learning curve
    .question = Would more { cases } give a better model?
    .text = Train on more and more { cases }. Each time, measure the accuracy twice: on the { cases } that the model has seen, and on others that were held out. The first figure flatters the model, and the second is the one that counts. To even out the luck of the draw, each point is a mean over many splits of all the data.
chart-learning-curve =
    With { $fewest } { cases }, the accuracy is { $fewest_training } in training and { $fewest_validation } in validation. With { $most }, it is { $most_training } and { $most_validation }. { $curves_meet ->
        [yes] Almost no gap is left, so more { cases } would add little. To do better, the model needs a feature that says something new, or a more flexible boundary.
       *[no] A gap is still left, so more { cases } may well help.
    }
    .x = Training { cases }
