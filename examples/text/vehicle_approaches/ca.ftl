# The translation is model-written.

introduction = Hi ha més d’una manera de separar dues classes: amb una recta, per semblança, per distància o a còpia de preguntes. En provem set amb els mateixos { cases }, mirem quina frontera traça cadascuna i ens preguntem si els resultats són diferents de debò.
objectives =
    - reconèixer un mètode per la forma de la frontera;
    - escriure una SVM en forma dual i veure on hi entra el kernel;
    - dir quin paràmetre fa més flexible cada mètode;
    - comparar models amb les mateixes particions sense confondre la sort amb el mèrit.

setting-train = Nombre de files d’entrenament per als mapes
setting-gamma = Rapidesa amb què la semblança del kernel decau amb la distància, γ
setting-centres = Nombre de centres de k-mitjanes
setting-neighbours = Nombre de veïns que voten
setting-depth = Profunditat màxima de l’arbre

approach-logistic = Regressió logística
approach-svm = SVM lineal
approach-kernel = SVM amb kernel
approach-k-means = K-mitjanes, k = { $centres }
approach-neighbours = Veïns, k = { $neighbours }
approach-tree = Arbre de profunditat { $depth }
approach-forest = Bosc aleatori
verdict-better = millor
verdict-worse = pitjor
verdict-unclear = no se sap

section-linear = Fronteres rectes
    .question = Què tenen en comú la regressió logística i una SVM lineal?
    .text =
        { $own ->
            [yes] Les variables són `{ $feature1 }` i `{ $feature2 }`.
           *[no] Els nostres clients sintètics tenen vehicle quan els ingressos i l’edat sumen més de 100, amb una mica de soroll. La frontera real és, doncs, una recta, i qualsevol corba que hi trobi un model és soroll.
        } Tots els mapes s’aprenen dels mateixos { $n } { cases }. Tret dels arbres, les variables s’escalen perquè cap no pesi més per les unitats.

        Tots dos mètodes fan servir $z = w · x + b$. Amb la classe com un signe $s = ±1$, només es diferencien en la pèrdua, logística en l’un i frontissa en l’altre:

        @two-losses
chart-regions-linear = El color de fons és la classe que el model prediu a cada punt. Siguin quines siguin les dades, aquests dos només saben traçar una recta.
    .x = { income-axis }
    .y = { age-axis }

section-dual = La forma dual
    .question = Es pot escriure una SVM sense els pesos?
    .text =
        Els millors pesos són sempre una barreja dels { cases } d’entrenament, amb un multiplicador $α_i$ per a cadascun:

        @dual-weights

        En substituir això al cost, buscar $w$ es converteix en buscar els multiplicadors. És la **forma dual**, i la de partida s’anomena **primal**:

        @dual

        Dels nostres { $n } multiplicadors, n’hi ha { $n_support } que no són zero: són els vectors de suport. Totes dues formes responen el mateix en { $agreed } dels altres { $n_test } { cases }.
table-dual = Un problema resolt de totes dues formes, amb variables escalades
    .columns = Forma | w₁ | w₂
    .rows = Primal | Dual, Σ α s x

section-kernel = Les funcions kernel
    .question = Què hi guanyem, amb la forma dual?
    .text =
        Els { cases } només hi apareixen en productes $x_i · x_j$, que mesuren com s’assemblen dos d’ells. Si canviem aquest producte per una altra mesura de semblança, un **kernel**, el mateix mètode traça corbes. El kernel gaussià val 1 entre { cases } idèntics i decau amb la distància:

        @kernel

        Per exemple, les files { $first } i { $second } disten { $gap1 } desviacions estàndard en una variable i { $gap2 } en l’altra:

        @kernel-worked
chart-regions-kernel = Cada vector de suport vota per la seva classe, i el vot compta més com més a prop és. Amb una γ més gran, els vots són més locals i la frontera, més sinuosa.
    .x = { income-axis }
    .y = { age-axis }

section-distance = Guiar-se per la distància
    .question = Per què no ho preguntem als { cases } més semblants, i prou?
    .text =
        Això són els **k veïns més propers**: es busquen els $k$ { cases } d’entrenament més pròxims i guanya la majoria. No hi ha res a entrenar. La distància entre els dos { cases } d’abans és:

        @distance-worked

        {""}**K-mitjanes** primer resumeix. Agrupa els { cases } al voltant de $k$ centres sense mirar-ne la classe, i després dona a cada centre la classe majoritària del seu grup.
chart-regions-distance = Amb k-mitjanes, cada punt pren la classe del centre més proper, així que la frontera és feta de trams rectes. Els veïns tornen a votar a cada punt i, com menys són, més irregular queda la frontera.
    .x = { income-axis }
    .y = { age-axis }

section-trees = Arbres i boscos
    .question = N’hi ha prou amb unes quantes preguntes de sí o no?
    .text =
        Un **arbre de decisió** pregunta si una variable és per sota d’un cert valor, i torna a preguntar dins de cada part. Tria la pregunta que deixa les parts menys barrejades. Si una proporció $p$ d’un grup és positiva, la seva **impuresa de Gini** és $G$, que val 0 en un grup pur. Per a tot el nostre conjunt d’entrenament:

        @gini-worked

        Un arbre profund s’aprèn els { cases } de memòria. Un **bosc aleatori** en fa créixer molts, cadascun amb una remostra a l’atzar, i en fa la mitjana perquè les casualitats es compensin.
chart-regions-trees = Cada pregunta és un tall paral·lel a un eix, de manera que un arbre només pot seguir una frontera inclinada fent graons. Un bosc disposa de molts més graons.
    .x = { income-axis }
    .y = { age-axis }

section-scores = Quin és el millor?
    .question = Les diferències són alguna cosa més que sort?
    .text =
        Repartim els { $n_all } { cases } en deu **particions**. Cada mètode s’entrena amb nou i s’avalua amb la desena, i així deu vegades. Com que tots fan servir les mateixes particions, podem comparar cadascun amb la regressió logística partició a partició. Si l’interval d’una diferència inclou el 0, les dades no permeten distingir-los.

        { $n_better ->
            [0] Cap mètode no és clarament millor que la regressió logística
            [one] Un mètode és clarament millor que la regressió logística
           *[other] Hi ha { $n_better } mètodes clarament millors que la regressió logística
        }, i { $n_worse ->
            [0] cap no és clarament pitjor.
            [one] un és clarament pitjor.
           *[other] { $n_worse } són clarament pitjors.
        }
chart-scores = Cada barra abasta les taxes d’encerts reals compatibles amb les particions. Que dues barres se superposin no tanca la comparació. La prova aparellada de la taula afina més, perquè compara dos mètodes sobre les mateixes files.
    .title = Els set enfocaments
    .x = Taxa d’encerts, amb l’interval del 95 %
table-scores = Cada enfocament comparat amb la regressió logística
    .columns = Enfocament | Encerts | Diferència (interval del 95 %) | Veredicte

summary =
    - Cada família té el seu tipus de frontera: recta, suau, a trams o en escala.
    - La forma dual en té prou amb la semblança entre parells de { cases }, i per això un kernel pot corbar una SVM.
    - Una $γ$ més gran, més centres, menys veïns o un arbre més profund donen més flexibilitat, que tant serveix per ajustar el senyal com el soroll.
    - Compara els mètodes amb les mateixes particions. Si les dades no els distingeixen, queda’t el més senzill.

exercise-1 = Amb $γ = { $gamma }$, a quina distància baixa el kernel gaussià a un mig?
    .answer = Quan $γ d^2 = \ln 2$, és a dir, a $d = { $half_distance }$ desviacions estàndard.
exercise-2 = Quants dels { $n } { cases } d’entrenament podria oblidar l’SVM lineal sense canviar cap predicció?
    .answer = Tots els de multiplicador zero: { $n } − { $n_support } = { $n_zero }.
exercise-3 = En quantes regions, com a màxim, pot dividir el pla un arbre de profunditat { $depth }?
    .answer = Cada nivell pot partir en dos totes les regions, així que el màxim és { $most_leaves }.
exercise-4 = Quina taxa d’encerts té en entrenament el veí més proper, amb $k = 1$? Què et diu això?
    .answer = Val 1, tret que dos { cases } idèntics siguin de classes diferents, perquè cadascun és el seu propi veí més proper. No diu res dels { cases } nous. Executa la lliçó amb `--neighbours 1` per veure la xifra honesta.
