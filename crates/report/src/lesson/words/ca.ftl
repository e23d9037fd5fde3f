# The words that every lesson page has, in Catalan. The translation is model-written.

page-language = Català
page-home = Totes les lliçons
page-neighbours = Altres lliçons
page-prev = Lliçó anterior
page-next = Lliçó següent
page-contents = Índex
page-playground = Prova-ho al laboratori
page-projector = Projector
page-keys = ← i → canvien d’apartat. Esc per sortir.
page-objectives = En acabar sabràs:
page-answer = Solució
page-yes = sí
page-no = no
page-and = i
page-to = a
page-undefined = indefinit
page-changed = Aquesta execució canvia les dades o els paràmetres de la lliçó, i per això els resultats no es comparen amb els de cap curs.
page-own-data =
    Les dades són les de la teva taula `{ $file }`: { $rows-used } de les { $rows-in-file } files, barrejades, amb `{ $target }` com a variable objectiu.{ $has-positive ->
        [yes] {" "}La classe positiva, que aquí s’anomena «sí», és `{ $positive }`.
       *[no] {""}
    }

section-summary = Resum
section-exercises = Exercicis
section-settings = Canvia-ho tu
    .text =
        Executa `cargo run --example { $example } -- --language ca` i afegeix-hi qualsevol de les opcions de sota amb el seu valor. La pàgina es torna a escriure amb tots els números recalculats. `--help` dona el rang de cada opció. { $takes-data ->
            [yes] Amb `--data FITXER --target COLUMNA`, la lliçó treballa amb una taula teva, i `--features` en tria les columnes.
           *[no] Aquesta lliçó es basa en casos propis, i per això no admet cap altra taula.
        }
table-settings = Paràmetres d’aquesta execució
    .columns = Opció | Significat | Valor

page-appendix = Apèndix: comparació amb el curs original
page-corrections = On falla l’original
page-figures = Les seves xifres al costat de les calculades
page-figure = Xifra
page-computed = Calculada
page-in-lecture = A l’original
page-reference = Referència
page-reference-short = ref.
page-marks = ✓ indica que el valor calculat coincideix amb el del costat, dins la tolerància d’aquella xifra. Els valors de referència (ref.) no són a l’original: provenen d’un altre programa o d’una solució exacta.
page-printed-held = { $held } de { $all } xifres de l’original reproduïdes
page-reference-held = { $held } de { $all } valors de referència confirmats
page-nothing-printed = No hi ha xifres impreses per comparar.

page-measure = Mètrica
page-tp = Veritables positius, TP
page-fn = Falsos negatius, FN
page-fp = Falsos positius, FP
page-tn = Veritables negatius, TN
page-sensitivity = Sensibilitat (recall), SNS
page-specificity = Especificitat, SPC
page-precision = Precisió, PRC
page-npv = Valor predictiu negatiu, NPV
page-accuracy = Taxa d’encerts, ACC
page-f1 = F1
page-geometric_mean = Mitjana geomètrica, GM
