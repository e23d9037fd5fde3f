# What the lessons share, in Catalan. The translation is model-written.

course = Aprenentatge automàtic, a mà i amb codi
    .text = Tretze lliçons que segueixen dos cursos, i dues que van més enllà. Cadascuna porta una pregunta fins a la fórmula, un cas resolt, un gràfic i les poques línies de Rust que el calculen, i acaba amb exercicis. Tots els resultats es calculen en escriure la pàgina, de manera que pots canviar un paràmetre o fer servir una taula teva.
part-classification = Classificació, segons les diapositives de Joaquín Luque
part-evaluation = Avaluació, segons la pàgina «Avaluació de models»
part-beyond = Més enllà dels cursos

## The lessons' titles

garage_logistic = { $own ->
        [yes] Regressió logística, pas a pas
       *[no] Regressió logística: qui té garatge?
    }
garage_svm = Màquines de vectors de suport: el marge màxim
vehicle_svm = { $own ->
        [yes] Una SVM amb dues variables
       *[no] Una SVM amb dues variables: qui té vehicle?
    }
vehicle_approaches = Set maneres de traçar una frontera
segmentation_pca = Sense variable objectiu: segments i components principals
data_leakage = Separar les dades sense fugues
diabetes_regression = Mesurar una regressió: MAE, RMSE i R²
mlp_kfold = Validació creuada d’una xarxa neuronal
confusion_basics = Més enllà dels encerts: precisió, recall i F1
breast_cancer_roc = Corbes ROC i Precision-Recall
fraud_imbalance = Classes desbalancejades
flowers_multiclass = Més de dues classes
bias_variance = Biaix i variància: el diagnòstic d’un model
lasso_ridge = L1 o L2: el lasso i ridge
trees_boosting = D’un arbre al bagging i al boosting

class-names =
    yes | sí
    no | no
    malignant | maligne
    benign | benigne
    rose | rosa
    tulip | tulipa
    daisy | margarida

## The classification lessons speak of customers, unless the table is the reader's own.

case = { $own ->
        [yes] cas
       *[no] client
    }
cases = { $own ->
        [yes] casos
       *[no] clients
    }
case-heading = { $own ->
        [yes] Línia
       *[no] Client
    }
area-axis = { $own ->
        [yes] { $feature1 }
       *[no] Superfície (m²)
    }
area-unit = { $own ->
        [yes] {""}
       *[no] {"\u00A0"}m²
    }
garage-heading = { $own ->
        [yes] Positiu
       *[no] Garatge
    }
income-axis = { $own ->
        [yes] { $feature1 }
       *[no] Ingressos (milers d’euros l’any)
    }
age-axis = { $own ->
        [yes] { $feature2 }
       *[no] Edat (anys)
    }
word-if = si
cost-axis = Cost, J
descent-steps = Passos
descent-end = Últim pas
printed-weights = Pesos de l’original
fitted-weights = Pesos ajustats
setting-train = Nombre de files d’entrenament

chart-confusion-matrix = Els encerts són a la diagonal: TP = { $tp } a dalt a l’esquerra i TN = { $tn } a baix a la dreta. Les altres dues caselles són els errors: els positius que s’escapen, FN = { $fn }, i les falses alarmes, FP = { $fp }.
    .title = Matriu de confusió dels { cases } de test
table-rates = Recomptes i mètriques en { $n_test } { cases } de test

section-learning-curve = La corba d’aprenentatge
    .question = Sortiria un model millor amb més { cases }?
    .text = Entrenem amb cada cop més { cases } i mesurem la taxa d’encerts dues vegades: en els que el model ha vist i en uns altres que hem apartat. La primera xifra és afalagadora; la que compta és la segona. Perquè no decideixi la sort, cada punt és la mitjana de moltes particions de totes les dades.
chart-learning-curve =
    Amb { $fewest } { cases }, la taxa d’encerts és { $fewest_training } en entrenament i { $fewest_validation } en validació. Amb { $most }, és { $most_training } i { $most_validation }. { $curves_meet ->
        [yes] Gairebé no hi queda distància, així que més { cases } aportarien poc. Per millorar caldria una variable que digui alguna cosa nova o una frontera més flexible.
       *[no] Encara hi queda distància, així que és probable que més { cases } ajudin.
    }
    .x = Nombre de { cases } d’entrenament
