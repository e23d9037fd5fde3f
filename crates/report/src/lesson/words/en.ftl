# The words that every lesson page has.

page-language = English
page-home = All lessons
page-neighbours = Other lessons
page-prev = Previous lesson
page-next = Next lesson
page-contents = Contents
page-playground = Try it in the playground
page-projector = Projector
page-keys = ← and → change section. Esc leaves.
page-objectives = By the end you will be able to:
page-answer = Answer
page-yes = yes
page-no = no
page-and = and
page-to = to
page-undefined = undefined
page-changed = This run changes the lesson's data or settings, so its numbers are not compared with any lecture's.
page-own-data =
    The data is your table `{ $file }`: { $rows-used } of its { $rows-in-file } rows, in a shuffled order, with `{ $target }` as the target.{ $has-positive ->
        [yes] {" "}The positive class, called “yes” here, is `{ $positive }`.
       *[no] {""}
    }

section-summary = Summary
section-exercises = Exercises
section-settings = Change it
    .text =
        Run `cargo run --example { $example } --` followed by any of the options below and its value. The page is written again, with every number computed afresh. `--help` gives each option's range. { $takes-data ->
            [yes] With `--data FILE --target COL`, the lesson works on a table of your own, and `--features` picks its columns.
           *[no] This lesson rests on cases of its own, so it takes no other table.
        }
table-settings = This run's settings
    .columns = Option | Meaning | Value

page-appendix = Appendix: comparison with the lecture
page-corrections = Where the lecture is off
page-figures = Its figures beside the computed ones
page-figure = Figure
page-computed = Computed
page-in-lecture = In the lecture
page-reference = Reference
page-reference-short = ref.
page-marks = ✓ marks a computed value that agrees with the one beside it, within that figure's tolerance. A reference value (ref.) is not in the lecture: it comes from other software, or from an exact solution.
page-printed-held = { $held } of { $all } lecture figures reproduced
page-reference-held = { $held } of { $all } reference values matched
page-nothing-printed = No printed figures to compare with.

page-measure = Measure
page-tp = True positives, TP
page-fn = False negatives, FN
page-fp = False positives, FP
page-tn = True negatives, TN
page-sensitivity = Sensitivity (recall), SNS
page-specificity = Specificity, SPC
page-precision = Precision, PRC
page-npv = Negative predictive value, NPV
page-accuracy = Accuracy, ACC
page-f1 = F1
page-geometric_mean = Geometric mean, GM
