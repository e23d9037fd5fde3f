introduction = A model can be right 99 times in 100 and still be useless. With invented patients, few enough to count on paper, we see what accuracy hides and which measures bring it out.
objectives =
    - say when accuracy misleads;
    - fill in a confusion matrix, and get precision, recall and F1 from it;
    - predict what moving the threshold does to each;
    - score a probability with the log loss.

setting-tp = The ill patients whom the test finds
setting-fn = The ill patients whom it misses
setting-fp = The healthy patients whom it flags
setting-tn = The healthy patients whom it clears
setting-threshold = The probability from which the answer is positive

class-names =
    ill | ill
    healthy | healthy
word-accuracy = Accuracy
word-precision = Precision
word-right = right answers
word-all = cases
word-positive = positive
word-negative = negative
found = Found, TP
missed = Missed, FN
false-alarms = False alarms, FP
plain-mean = Ordinary mean
flagged-zone = Called ill

section-accuracy = Accuracy and its trap
    .question = Is 99% right a good score?
    .text =
        One person in a hundred has some disease. Our first model does not even look at them: it calls everybody healthy. Its **accuracy**, the share of answers that are right, is splendid:

        @accuracy
chart-people = The model's only error is the one person it was built to find. When a class is rare, accuracy mostly measures how rare it is.
    .title = A hundred people
table-accuracy = The model that always says “healthy”
    .columns = Accuracy | Ill people found

section-matrix = The confusion matrix
    .question = In how many ways can a test be wrong?
    .text =
        In two. Call the class that we are looking for **positive**: here, being ill. Each answer is then one of four outcomes. For a test that does look, on $m = { $patients }$ patients:

        - **true positives**, TP = { $tp }: ill, and found;
        - **false negatives**, FN = { $fn }: ill, and missed;
        - **false positives**, FP = { $fp }: healthy, and flagged in a false alarm;
        - **true negatives**, TN = { $tn }: healthy, and cleared.

        The two errors do different harm. One sends a healthy person for another check, and the other sends an ill one home. Accuracy lumps them together:

        @accuracy-of-counts
chart-confusion-matrix = Rows are the truth, and columns what the test said. The right answers run down the diagonal. The missed patients are at the top right, and the false alarms at the bottom left.
    .title = A test on { $patients } patients

section-rates = Precision and recall
    .question = Can I trust an alarm? And does it ring for everyone who is ill?
    .text =
        {""}**Precision** answers the first question. It looks only at the alarms, the matrix's left column:

        @precision

        {""}**Recall**, or sensitivity, answers the second. It looks only at the ill, the top row:

        @recall

        Neither uses TN, so a crowd of easy healthy cases cannot inflate them. If a model raises no alarm at all, its precision is 0 / 0: undefined, not zero.
chart-shares = The patients who were found are the same in both bars. What changes is the error that they are set against.
    .precision = Precision: of the alarms
    .recall = Recall: of the ill
    .x = Patients
table-rates = The test's two rates
    .columns = Precision | Recall

section-f1 = F1
    .question = Can one number stand for both?
    .text =
        Either rate is easy to win alone. Flag everyone, and recall is perfect. Flag only the surest case, and precision probably is. An ordinary mean would reward both tricks, so **F1** takes the harmonic mean, which stays near the smaller of the two. For our test:

        @f1
chart-f1 = F1 touches the ordinary mean only where recall equals precision. Everywhere else it lies below, and it falls to 0 with the recall.
    .title = With a precision of { $at }
    .x = Recall
    .y = Combined score
    .slider = Precision
    .frame = At a recall of 0.1, the dotted line, the ordinary mean is { $mean_at } and F1 is { $f1_at }.
table-timid = A timid model: ten are ill, and it flags just one of them
    .columns = Precision | Recall | Mean | F1

section-threshold = The decision threshold
    .question = Who decides that 0.5 is sure enough?
    .text =
        You do. Most classifiers give a probability $ŷ$, and a **threshold** $t$ turns it into an answer:

        @decision

        Five new patients get 0.9, 0.7, 0.45, 0.3 and 0.1. The first, second and fourth are ill. With $t = { $threshold }$, the third { $third_flagged ->
            [yes] reaches the threshold and is called ill
           *[no] falls short and is called healthy
        }, and the alarms number { $flagged }.

        A lower threshold can only add alarms, so recall never falls, while precision usually does. Choose it on validation rows, like any other setting.
chart-thresholds = The patients and their probabilities never move. Only the line does, and whoever is on it or to its right is called ill.
    .title = Five patients, with the threshold at { $at }
    .x = Predicted probability of being ill
    .slider = Threshold
    .frame = Alarms: { $flagged_at }. Precision: { $precision_at }. Recall: { $recall_at }.
table-thresholds = One model, three thresholds
    .columns = Threshold | Alarms | Precision | Recall

section-log-loss = Log loss
    .question = Is a hesitant right answer as good as a sure one?
    .text =
        Every measure so far counts decisions, and forgets how sure the model was. The **log loss**, or cross-entropy, keeps that, which matters when the probability itself is used, say to put a waiting list in order. With $y = 1$ for a positive case and $y = 0$ for a negative one:

        @log-loss

        Only one term of $L$ is ever left: minus the logarithm of the probability given to the truth. For an ill patient with $ŷ = 0.99$:

        @log-loss-worked
chart-log-loss = The dots are the table's three answers. Accuracy cannot tell the two on the right apart, yet the hesitant one loses { $times } times as much. A confident mistake, on the left, has no ceiling.
    .title = The loss of one answer
    .x = Probability given to the true class
    .y = Loss, L
table-log-loss = Three answers for a patient who is ill
    .columns = Probability | Right at 0.5 | Loss

summary =
    - With a rare class, a model that does nothing has a high accuracy.
    - The confusion matrix keeps misses and false alarms apart.
    - Precision is the share of alarms that are right. Recall is the share of positives that are found.
    - F1 is high only if both are.
    - The threshold trades one error for the other, and the log loss judges the probabilities themselves.

exercise-1 = A second test calls all { $patients } patients ill. Find its recall, precision and F1.
    .answer = It misses nobody, so its recall is 1. Its precision is { $ill } / { $patients } = { $flag_all_precision }, the share who are ill, and its F1 is { $flag_all_f1 }.
exercise-2 = The first test is used on the same ill patients, among ten times as many healthy ones. It flags the same share of the healthy. What are its recall and precision?
    .answer = Recall does not involve the healthy, so it stays at { $recall }. The false alarms come to { $screening_alarms }, and precision is { $tp } / ({ $tp } + { $screening_alarms }) = { $screening_precision }. Precision depends on the population, as well as on the test.
exercise-3 = For the five patients, how many alarms give the best F1?
    .answer = Flag the { $best_flagged } highest probabilities. Every ill patient is then found, at the price of one false alarm, and F1 is { $best_f1 }.
exercise-4 = Compute the log loss of the five patients. Does it beat answering 0.5 every time?
    .answer = The probabilities given to the truth are 0.9, 0.7, 0.55, 0.3 and 0.9. The mean of minus their logarithms is { $five_loss }. That beats $\ln 2 = { $coin_loss }$, the loss of always answering 0.5.
