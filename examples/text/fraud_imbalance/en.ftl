introduction = When one payment in a hundred is a fraud, doing nothing is 99% accurate, and even the ROC curve looks kinder than it should. We find the measures that still tell the truth, and try four remedies.
objectives =
    - choose metrics for a rare class;
    - explain how a low false positive rate can go with a poor precision;
    - apply class weights, a tuned threshold and resampling;
    - pick a threshold from what each error costs.

setting-threshold = The threshold that is marked on the two curves
setting-cost = What a missed positive costs, counted in false alarms
setting-seed = The seed of the synthetic payments, the split and the folds

class-names =
    fraud | fraud
    honest | honest
cases = { $own ->
        [yes] cases
       *[no] payments
    }
positives = { $own ->
        [yes] positives
       *[no] frauds
    }
word-accuracy = Accuracy
word-precision = Precision
threshold-point = Threshold
plain = No remedy
weighted = Class weights
tuned = Tuned threshold
oversampled = Oversampling
undersampled = Undersampling

section-models = Two models
    .question = Can the less accurate model be the better one?
    .text =
        A bank checks 10,000 payments, and 100 of them are frauds. Such classes are **imbalanced**. Model A lets everything through, for an accuracy of { $a_accuracy }. Model B raises 260 alarms, and 60 are right:

        @model-b

        Accuracy prefers A, which stops no fraud at all. Recall shows that B is the useful one, and precision shows its price: most of its alarms are false.
chart-matrices = Frauds are in the top row, and alarms in the left column. B's 200 false alarms are a sliver of their row, and most of their column.
    .a = Model A never flags
    .b = Model B is trained
table-models = The two models' rates
    .columns = Measure | Model A | Model B
    .rows = Accuracy | Recall | Precision | False positive rate

section-rarity = Why precision suffers
    .question = B bothers only 2% of honest customers. Why are most of its alarms false?
    .text =
        Because that 2%, its false positive rate or FPR, is taken from a far larger group. If $π$ is the share of frauds, then true alarms come from $π$ of the payments, and false ones from the other $1 - π$:

        @rarity
chart-rarity = The detector is the same all along this curve, with the same recall and FPR. Only the rarity of fraud changes.
    .title = Model B's precision, as fraud gets commoner
    .x = Share of frauds, π
    .y = Precision
    .point = One in a hundred

section-curves = ROC beside precision-recall
    .question = Which curve shows the problem?
    .text =
        Curves need probabilities, so we need data. { $own ->
            [yes] From here on it is your table.
           *[no] From here on, the payments are synthetic, with four features each.
        } A logistic regression trains on { $n } { cases }, and is tested on { $m }, where the share of { positives } is { $share }.

        Both curves count the same false alarms. ROC divides them by all the negatives, and precision by the alarms that somebody has to check:

        @denominators

        The AUC is { $auc }, and the average precision is { $ap }. { $roc_flatters ->
            [yes] The first alone would give far too rosy a picture.
           *[no] Here the two tell much the same story. They part when positives are rare and hard to find.
        }
chart-roc-and-precision-recall = One model, the same test rows, and the same threshold at both stars. Compare the ROC star's distance from the left edge with the other's distance from the top.
    .slider = Threshold
    .frame = At { $at }, TP = { $tp_at } and FP = { $fp_at }. The false positive rate is { $fpr_at }, and the precision is { $precision_at }.

section-remedies = Four remedies
    .question = How do we make the model take the rare class seriously?
    .text =
        {""}**Class weights** make each row count in inverse proportion to the size $n_k$ of its class, so that both classes weigh the same in the cost:

        @weights

        - A **tuned threshold** leaves the model alone, and moves the cut to where F1 is best in cross-validation. Here that is { $tuned_threshold }.
        - **Oversampling** repeats rows of the smaller class until the two are level.
        - **Undersampling** drops rows of the larger class instead.

        All four touch the training rows only. The test must keep the real mix of classes, or its precision would mean nothing.

section-compare = What the remedies change
    .question = Do they give a better model, or only a different trade?
    .text = Read one remedy across the four panels. Recall, precision and F1 depend on where the cut falls, and the AUC only on the ranking. { $same_ranking ->
            [yes] Here the AUC barely moves. The remedies have slid along much the same curve, and have not found a better one.
           *[no] Here the AUC moves too, so the ranking has changed. Check whether the intervals overlap before you trust the difference.
        }
chart-remedies = Each bar is a 95% interval on the test rows. When { positives } are few, so is the evidence about recall.
    .recall = Recall
    .precision = Precision
    .f1 = F1
    .auc = AUC

section-cost = Let the costs decide
    .question = Which trade should we take?
    .text =
        No metric knows that, but the people who bear the errors do. Say that a miss costs $c = { $cost }$ times as much as a false alarm. With no remedy, the total is:

        @cost

        No row of the table costs less than “{ $cheapest }”, at { $least_cost }.
table-cost = The errors on the test rows, and their cost
    .columns = Remedy | FP | FN | Cost
break-even =
    The costs also give a threshold directly. With a probability $p$ of being positive, staying silent costs $c \, p$ on average, and an alarm costs $1 - p$. If the probabilities are calibrated, the alarm pays from:

    @break-even
chart-cost = The model with no remedy, at each threshold. To the left it pays for false alarms, and to the right for misses. At the dashed line, the cost is { $break_even_cost }.
    .title = Total cost by threshold
    .x = Threshold
    .y = Cost, C

summary =
    - With a rare class, look at precision and recall, not at accuracy.
    - A small false positive rate can still swamp the true alarms, so draw the precision-recall curve beside the ROC curve.
    - Weights and resampling mostly act like a lower threshold. Apply them to the training rows only.
    - The right threshold comes from what each error costs.

exercise-1 = Compute model B's F1.
    .answer = From the counts, it is 2 TP / (2 TP + FP + FN) = 120 / 360 = { $b_f1 }. It lies nearer to the precision, the weaker of the two rates.
exercise-2 = What would B's precision be if frauds were one in a thousand? And on a test set that had been balanced to half frauds?
    .answer = Put $π = 0.001$ into the formula to get { $precision_if_rarer }, and $π = 0.5$ to get { $precision_if_even }. That is why a test set must never be resampled.
exercise-3 = How many times dearer than a false alarm must a miss be, for B to cost less than A?
    .answer = A costs $100c$, and B costs $200 + 40c$. So B is cheaper once $60c$ passes 200, which is for any $c$ above 10 / 3.
exercise-4 = The training set has { $n_positive } positives and { $n_negative } negatives. How many rows does it have after oversampling, and after undersampling?
    .answer = Twice the larger class, { $n_oversampled }, and twice the smaller, { $n_undersampled }. Neither adds any information: the first only repeats rows, and the second throws some away.

correction-1 = It gives model B an AUC of 0.92. One confusion matrix does not fix an AUC, and no data is given, so that figure cannot be recomputed. Our synthetic payments are made so that the best possible AUC is about 0.92, and the model reaches { $auc }.
