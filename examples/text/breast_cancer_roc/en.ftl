introduction = A confusion matrix judges a model at one threshold. Two curves judge it at all of them at once, so that you can compare models before you have chosen one.
objectives =
    - build a ROC curve by moving the threshold;
    - read the AUC as a share of pairs;
    - read a precision-recall curve and its average precision;
    - check whether a model's probabilities mean what they say.

setting-c = The logistic regression's C; a smaller one penalises the weights more
setting-threshold = The probability from which the answer is positive
setting-test = The share of rows kept for the test
setting-seed = The seed of the split

case = { $own ->
        [yes] case
       *[no] tumour
    }
positive = { $own ->
        [yes] positive
       *[no] malignant
    }
negative = { $own ->
        [yes] negative
       *[no] benign
    }
word-in-order = pairs in order
word-pairs = all pairs
word-precision = Precision
probability-axis = Predicted probability of { positive }
threshold-line = Threshold

section-model = One model, one threshold
    .question = { $own ->
            [yes] Which cases are positive?
           *[no] Which tumours are malignant?
        }
    .text =
        { $own ->
            [yes] The model uses every feature that was chosen from the table, { $features } in all.
           *[no] Wolberg, Street and Mangasarian took { $features } measurements of the cell nuclei in breast biopsies. The class to find, and so the positive one, is malignant.
        } We train a logistic regression on { $n_train } { cases } and test it on { $m }. The split is **stratified**: both parts have the same mix of classes.

        The model gives each { case } a probability. To begin with, we raise the alarm from { $threshold } up.
chart-confusion-matrix = The model finds { $tp } of the { $n_positive } { positive } { cases }, and flags { $fp } of the { $n_negative } { negative } ones. Another threshold would give another matrix.
table-counts = The four outcomes
    .columns = TP | FN | FP | TN
table-report = Each class in turn as the one to find
    .columns = Class | Precision | Recall | F1
    .rows = { positive } | { negative }

section-roc = The ROC curve
    .question = What would every other threshold have given?
    .text =
        Sum up a matrix in two numbers. The **true positive rate**, which is the recall, is the share of positives that are flagged. The **false positive rate** is the share of negatives that are flagged. At our threshold:

        @rates

        That is one point. Start with a threshold so high that nothing is flagged, at (0, 0), and lower it. Each positive that it passes is a step up, and each negative a step to the right, until everything is flagged at (1, 1). The trail is the **ROC curve**.
chart-roc-by-threshold = Everything to the right of the dashed threshold is flagged, and the star is the resulting point of the curve. The less the two classes overlap, the closer the curve gets to the top left corner.
    .slider = Threshold
    .frame = At { $at }, TP = { $tp_at } of { $n_positive }, and FP = { $fp_at } of { $n_negative }.

section-auc = The area under the curve
    .question = What does the AUC actually count?
    .text =
        Pair one { positive } { case } with one { negative } one. The pair is in order if the { positive } one has the higher probability, and a tie counts as half. The **AUC**, the area under the ROC curve, is exactly the share of pairs that are in order:

        @auc

        So it judges only the ranking. A perfect ranking scores 1, and a random one 0.5.
chart-roc = The dashed diagonal is what guessing gives. The band shows how far the curve could move with another sample of { $m } { cases }.
table-auc = Two ways to the same number
    .columns = By counting pairs | As an area

section-precision-recall = The precision-recall curve
    .question = To find more positives, how many false alarms must we accept?
    .text =
        Move the threshold again, but now plot the precision against the recall. At our threshold, the recall is { $recall } and:

        @precision

        The area under this curve is the **average precision**. Lower the threshold to each of the $P = { $n_positive }$ positives in turn, note the precision there, and take the mean:

        @average-precision

        The last positive to be reached has a probability of { $lowest }. By then FP = { $lowest_fp }, so its term is { $lowest_precision }.
chart-precision-recall = A good model stays high as it goes right. Guessing gives the dashed line, which is the share of positives and not a fixed 0.5.
    .slider = Threshold
    .frame = At { $at }, the recall is { $recall_at } and the precision is { $precision_at }.
table-average-precision = The area, and what guessing would score
    .columns = Average precision | Share of positives

section-probabilities = The probabilities themselves
    .question = When the model says 0.8, does it happen eight times in ten?
    .text =
        Neither curve can tell, since both use only the order. If it does, the model is **calibrated**. Two losses compare each probability $ŷ$ with the truth $y$, which is 0 or 1. For both, lower is better:

        @probability-losses

        The positive with the lowest probability adds these terms to the two sums. The logarithm has no ceiling, while the square never passes 1:

        @probability-losses-worked
chart-calibration = The { cases } are grouped by their probability. For a calibrated model, each group's share of positives lies on the diagonal. A long bar marks a small group, which says little either way.
table-probabilities = On the { $m } test { cases }
    .columns = Log loss | Brier score

summary =
    - Each threshold is one point on the ROC curve, and one on the precision-recall curve.
    - The AUC is the share of positive-negative pairs that the model ranks rightly. Here it is { $auc }.
    - Read the average precision, here { $ap }, against the share of positives, { $share }.
    - Both come from the probabilities' order. The log loss and the calibration chart check their values.

exercise-1 = How many pairs of a { positive } and a { negative } { case } does the test set have, and how many are in order?
    .answer = There are { $n_positive } × { $n_negative } = { $pairs }. Counting a tie as half, { $in_order } are in order.
exercise-2 = Halve every probability. What happens to the AUC, and to the log loss?
    .answer = The order is the same, so the AUC stays at { $halved_auc }. The log loss looks at the values, and goes from { $log_loss } to { $halved_loss }.
exercise-3 = By mistake, you pass the probability of the other class. What AUC do you get?
    .answer = Every pair is reversed, so you get 1 − { $auc } = { $reversed_auc }. An AUC far below 0.5 usually means a mix-up of this kind.
exercise-4 = No { positive } { case } may be missed. What is the highest threshold that achieves this on the test set? Could you promise the same for new { cases }?
    .answer = It is the lowest probability of any positive, { $lowest }, where FP = { $lowest_fp }. You could not: it was picked on these very rows, and a new positive may score lower. Choose a threshold on validation rows, and then test it.
