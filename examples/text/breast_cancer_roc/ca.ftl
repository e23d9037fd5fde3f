introduction = Una matriu de confusió jutja un model amb un sol llindar. Hi ha dues corbes que el jutgen amb tots de cop, i així pots comparar models abans d’haver-ne triat cap.
objectives =
    - construir una corba ROC movent el llindar;
    - interpretar l’AUC com una proporció de parelles;
    - llegir una corba Precision-Recall i la seva precisió mitjana;
    - comprovar si les probabilitats d’un model volen dir el que diuen.

setting-c = La C de la regressió logística; com més petita, més es penalitzen els pesos
setting-threshold = Probabilitat a partir de la qual la resposta és positiva
setting-test = Proporció de files reservades per al test
setting-seed = Llavor de la divisió

case = { $own ->
        [yes] cas
       *[no] tumor
    }
cases = { $own ->
        [yes] casos
       *[no] tumors
    }
positive = { $own ->
        [yes] positiu
       *[no] maligne
    }
negative = { $own ->
        [yes] negatiu
       *[no] benigne
    }
word-in-order = parelles en ordre
word-pairs = parelles
word-precision = Precisió
probability-axis = Probabilitat predita de { positive }
threshold-line = Llindar

section-model = Un model, un llindar
    .question = { $own ->
            [yes] Quins casos són positius?
           *[no] Quins tumors són malignes?
        }
    .text =
        { $own ->
            [yes] El model fa servir totes les variables triades de la taula: { $features } en total.
           *[no] Wolberg, Street i Mangasarian van prendre { $features } mesures dels nuclis cel·lulars en biòpsies de mama. La classe que busquem, i per tant la positiva, és «maligne».
        } Entrenem una regressió logística amb { $n_train } { cases } i la provem amb { $m }. La divisió és **estratificada**: les dues parts tenen la mateixa barreja de classes.

        El model dona una probabilitat a cada { case }. Per començar, donem l’alarma a partir de { $threshold }.
chart-confusion-matrix = El model detecta { $tp } de { $n_positive } { positive }s, i dona l’alarma en { $fp } de { $n_negative } { negative }s. Amb un altre llindar sortiria una altra matriu.
table-counts = Els quatre resultats
    .columns = TP | FN | FP | TN
table-report = Cada classe, per torns, com la que es busca
    .columns = Classe | Precisió | Recall | F1
    .rows = { positive } | { negative }

section-roc = La corba ROC
    .question = Què hauria sortit amb qualsevol altre llindar?
    .text =
        Resumim una matriu en dos números. La **taxa de veritables positius**, que és el recall, és la part dels positius que rep una alarma. La **taxa de falsos positius** és la part dels negatius que la rep. Amb el nostre llindar:

        @rates

        Això és un punt. Comença amb un llindar tan alt que no salti cap alarma, a (0; 0), i ves abaixant-lo. Cada positiu que ultrapassa és un pas amunt, i cada negatiu, un pas a la dreta, fins que salten totes a (1; 1). El rastre és la **corba ROC**.
chart-roc-by-threshold = Tot el que queda a la dreta del llindar, la línia discontínua, rep una alarma, i l’estrella és el punt que en resulta. Com menys s’encavalquen les classes, més s’acosta la corba a la cantonada superior esquerra.
    .slider = Llindar
    .frame = Amb { $at }, TP = { $tp_at } de { $n_positive }, i FP = { $fp_at } de { $n_negative }.

section-auc = L’àrea sota la corba
    .question = Què compta realment l’AUC?
    .text =
        Aparella un { case } { positive } amb un de { negative }. La parella està en ordre si el { positive } té la probabilitat més alta, i un empat compta com a mitja. L’**AUC**, l’àrea sota la corba ROC, és exactament la proporció de parelles en ordre:

        @auc

        Per tant, només jutja l’ordenació. Una de perfecta treu 1, i una a l’atzar, 0,5.
chart-roc = La diagonal discontínua és el que dona respondre a l’atzar. La banda indica quant es podria moure la corba amb una altra mostra de { $m } { cases }.
table-auc = Dos camins cap al mateix número
    .columns = Comptant parelles | Com a àrea

section-precision-recall = La corba Precision-Recall
    .question = Per trobar més positius, quantes falses alarmes cal acceptar?
    .text =
        Torna a moure el llindar, però ara posa el recall a l’eix horitzontal i la precisió al vertical. Amb el nostre, el recall és { $recall } i:

        @precision

        L’àrea que queda a sota és la **precisió mitjana** (AP). Abaixa el llindar fins a cadascun dels positius, que són $P = { $n_positive }$, anota la precisió en aquell punt i fes-ne la mitjana:

        @average-precision

        L’últim positiu on s’arriba té una probabilitat de { $lowest }. Aleshores FP = { $lowest_fp }, així que el seu terme és { $lowest_precision }.
chart-precision-recall = Un bon model es manté a dalt mentre avança cap a la dreta. L’atzar dona la línia discontínua, que és la proporció de positius i no un 0,5 fix.
    .slider = Llindar
    .frame = Amb { $at }, recall: { $recall_at }; precisió: { $precision_at }.
table-average-precision = L’àrea, i el que trauria l’atzar
    .columns = Precisió mitjana | Proporció de positius

section-probabilities = Les probabilitats mateixes
    .question = Quan el model diu 0,8, passa vuit vegades de cada deu?
    .text =
        Cap de les dues corbes no ho sap, perquè només fan servir l’ordre. Si passa, el model està **calibrat**. Hi ha dues pèrdues que comparen cada probabilitat $ŷ$ amb la veritat $y$, que és 0 o 1. En totes dues, menys és millor:

        @probability-losses

        El positiu de probabilitat més baixa aporta aquests termes a les dues sumes. El logaritme no té sostre, mentre que el quadrat no passa mai d’1:

        @probability-losses-worked
chart-calibration = Els { cases } s’agrupen segons la probabilitat. En un model calibrat, la proporció de positius de cada grup cau a la diagonal. Una barra llarga assenyala un grup petit, que diu poca cosa en cap sentit.
table-probabilities = Als { $m } { cases } de test
    .columns = Log loss | Puntuació de Brier

summary =
    - Cada llindar és un punt de la corba ROC i un altre de la corba Precision-Recall.
    - L’AUC és la proporció de parelles d’un positiu i un negatiu que el model ordena bé. Aquí és { $auc }.
    - La precisió mitjana, aquí { $ap }, es compara amb la proporció de positius, { $share }.
    - Totes dues surten de l’ordre de les probabilitats. El log loss i el gràfic de calibratge en comproven els valors.

exercise-1 = Quantes parelles d’un { case } { positive } i un de { negative } hi ha al test, i quantes estan en ordre?
    .answer = N’hi ha { $n_positive } × { $n_negative } = { $pairs }. Comptant cada empat com a mitja, les que estan en ordre sumen { $in_order }.
exercise-2 = Divideix totes les probabilitats per dos. Què li passa a l’AUC? I al log loss?
    .answer = L’ordre no canvia, així que l’AUC continua sent { $halved_auc }. El log loss mira els valors, i passa de { $log_loss } a { $halved_loss }.
exercise-3 = Per error, fas servir la probabilitat de l’altra classe. Quin AUC obtens?
    .answer = Totes les parelles s’inverteixen, i surt 1 − { $auc } = { $reversed_auc }. Un AUC molt per sota de 0,5 sol delatar una confusió d’aquesta mena.
exercise-4 = No es pot escapar cap { case } { positive }. Quin és el llindar més alt que ho aconsegueix al test? Podries prometre el mateix amb { cases } nous?
    .answer = És la probabilitat més baixa entre els positius, { $lowest }, amb la qual FP = { $lowest_fp }. No podries: s’ha triat amb aquestes mateixes files, i un positiu nou pot puntuar menys. Tria el llindar amb dades de validació i prova’l després.
