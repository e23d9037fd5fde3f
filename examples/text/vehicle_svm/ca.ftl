# The translation is model-written.

introduction = Amb dues variables, la frontera es converteix en una recta i el marge, en una franja al seu voltant. Tot el que diu aquesta lliçó val igual amb cent variables, però amb dues encara ho podem veure.
objectives =
    - dibuixar la frontera d’un model lineal i calcular-ne el marge;
    - passar d’una manera d’escriure la penalització a l’altra, de $C$ a $λ$;
    - assenyalar els vectors de suport i dir per què importen;
    - corbar la frontera amb variables polinòmiques i jutjar si ha servit de res.

setting-c = Preu de la pèrdua frontissa, C
setting-degree = Grau de la frontera corba

boundary-line = Frontera
margin-lines = Marges
support-vectors = Vectors de suport
errors = Errors
class-heading = { $own ->
        [yes] Positiu
       *[no] Vehicle
    }

section-data = Les dades
    .question = { $own ->
        [yes] N’hi ha prou amb dos números per distingir les classes?
       *[no] Els ingressos i l’edat ens diuen qui té vehicle?
    }
    .text =
        { $own ->
            [yes] Les variables són $x_1$, que és `{ $feature1 }`, i $x_2$, que és `{ $feature2 }`.
           *[no] La companyia elèctrica té un altre dubte: quins clients ja condueixen? En coneix els ingressos, $x_1$, i l’edat, $x_2$, i comença preguntant-ho a 30. Els clients són sintètics, reconstruïts a partir de les files que mostra el curs original.
        } Una SVM mesura distàncies, així que l’escala de les variables importa. { $similar ->
            [yes] Aquestes dues tenen una dispersió semblant, i les podem fer servir tal com són.
           *[no] Aquestes dues tenen dispersions molt diferents. Les deixem així perquè els gràfics conservin les unitats, però en un model de debò caldria escalar-les abans.
        }
table-sample = Els cinc primers { cases }
    .columns = { case-heading } | { income-axis } | { age-axis } | { class-heading }
chart-data = Cada marca és un { case }. Per on traçaries una recta entre els dos tipus?
    .title = La mostra
    .x = { income-axis }
    .y = { age-axis }

section-hypothesis = La hipòtesi
    .question = Què canvia quan hi ha una segona variable?
    .text =
        Només $z$, que guanya un pes. Si apleguem els pesos en un vector $w$ i les variables en un vector $x$, a la fórmula tant li fa quantes n’hi hagi:

        @plane

        { $own ->
            [yes] Ara agafem tots els casos d’entrenament.
           *[no] Després la companyia fa una enquesta més gran, amb els clients numerats de nou.
        } Vegem un model logístic ajustat amb { $n } { cases } d’entrenament, aplicat al { case } { $row }:

        @z-worked

        La funció logística ho converteix en una probabilitat de { $h }.
chart-probability-surface = L’ombrejat és la probabilitat de sí. Només canvia en una direcció, de manera que cada llindar dona una frontera recta i totes són paral·leles.
    .title = Regressió logística amb dues variables
    .x = { income-axis }
    .y = { age-axis }

section-margin = La frontera i el marge
    .question = Quina amplada té la franja entre $z = -1$ i $z = 1$?
    .text =
        Si fixem $z$ i aïllem $x_2$, surt una recta. La frontera és la de $z = 0$, i els marges, les de $z = ±1$:

        @boundary-line

        Totes tres tenen el mateix pendent, i cadascuna queda $1 / |w_2|$ per sobre o per sota de la següent. El marge és la distància en perpendicular, que és més curta. Amb { $own ->
            [yes] els pesos ajustats:
           *[no] els pesos que imprimeix el curs original:
        }

        @margin

        Per tant, en qualsevol dimensió, un vector de pesos curt vol dir un marge ample.
chart-lecture-boundary = La línia contínua és $z = 0$, i les discontínues, $z = ±1$.
    .title = { $own ->
        [yes] La frontera ajustada
       *[no] La frontera de l’original, sobre la mostra
    }
    .x = { income-axis }
    .y = { age-axis }
table-norm = Dels pesos al marge
    .columns = Magnitud | Valor
    .rows = Norma, ‖w‖ | Marge, 1 / ‖w‖

section-cost = El cost: C i λ
    .question = Per què uns llibres escriuen $λ$ i d’altres $C$?
    .text =
        Són dues maneres d’escriure el mateix equilibri. Amb cada classe com un signe $s = ±1$, el curs minimitza la pèrdua frontissa mitjana més una penalització:

        @cost-with-lambda

        En canvi, scikit-learn i gairebé tots els programes d’SVM posen el comandament a la pèrdua:

        @cost-with-c

        En dividir per $nC$ s’obté $J$, així que totes dues tenen el mateix mínim. Una $C$ gran és una $λ$ petita. Amb els nostres { $n } { cases } d’entrenament:

        @c-and-lambda
chart-margin-by-c = Amb una C petita els intrusos surten barats, i el marge creix i abasta més { cases }. A partir d’un cert valor, apujar C ja gairebé no canvia res.
    .title = Els marges amb C = { $at }
    .x = { income-axis }
    .y = { age-axis }
    .slider = C
    .frame = Aquí $λ = { $lambda_at }$. El marge és { $margin } i hi ha { $support_at } vectors de suport.

section-descent = El descens
    .question = Com troba el seu lloc la frontera?
    .text =
        Amb els mateixos passos que amb una sola variable. Cada { case } amb $sz < 1$ estira els pesos per quedar més ben classificat, i la penalització els estira cap a zero:

        @subgradient

        Comencem amb tots els pesos a zero, on el cost val 1. Després de { $steps } passos val { $end_cost }. El mínim exacte és { $least_cost }.
chart-steps = Fixa’t en la direcció de la frontera i en l’amplada de la franja. Mentre els pesos són petits, els marges poden quedar fora del gràfic.
    .title = La frontera al pas { $at }
    .x = { income-axis }
    .y = { age-axis }
    .slider = Pas
    .frame = El cost és $J = { $step_cost }$ i el marge, { $step_margin }.

section-contours = El paisatge del cost
    .question = El descens es pot quedar encallat on no toca?
    .text = No, perquè el cost frontissa és convex: té una sola conca. En un mapa només hi caben dos dels tres paràmetres, així que aquí $b$ acompanya els pesos perquè la $z$ del { case } mitjà sigui sempre la de l’últim pas.
chart-cost-contours = El camí surt de l’origen. Allunyar-se de l’origen estreny el marge, i voltar-lo fa girar la frontera.
    .title = El descens sobre les corbes de nivell del cost
    .x = Pes w₁
    .y = Pes w₂

section-support = Els vectors de suport
    .question = Quins { cases } decideixen per on passa la frontera?
    .text = Els que són sobre un marge, dins de la franja o a la banda equivocada: els **vectors de suport**. La resta no tenen pèrdua i no estiren res. A partir d’aquí fem servir el mètode exacte d’aula, amb $C = { $c }$.
chart-boundary = Els { $n_support } { cases } encerclats aguanten la frontera. Sense els altres { $n_others }, la mateixa C donaria els mateixos pesos.
    .title = Una SVM lineal i els seus vectors de suport
    .x = { income-axis }
    .y = { age-axis }
table-solvers = El model ajustat
    .columns = { $usual ->
        [yes] Magnitud | aula | linfa-svm
       *[no] Magnitud | aula
    }
    .rows = Pes w₁ | Pes w₂ | Terme b | Marge, 1 / ‖w‖ | ½‖w‖² + C Σ L

section-test = L’avaluació
    .question = A quina banda cau un { case } nou?
    .text =
        Calculem $z$ i responem que sí quan val com a mínim 0. Per al { case } { $row }:

        @z-worked

        Per tant, la resposta és que { $says_yes ->
            [yes] sí.
           *[no] no.
        }
table-predictions = Els cinc primers { cases } de test (1 és sí)
    .columns = { case-heading } | { income-axis } | { age-axis } | y | ŷ
chart-test-errors = La mateixa frontera, sobre els { $n_test } { cases } de test. Els cercles assenyalen els que cauen a la banda de l’altra classe: { $n_errors } en total.
    .title = Els errors en el conjunt de test
    .x = { income-axis }
    .y = { age-axis }

section-matrix = La matriu de confusió
    .question = De quina mena són els errors assenyalats?

section-rates = Les mètriques
    .question = Com és de bo el model segons cada mètrica?
rates = @seven-rates

section-roc = La corba ROC
    .question = Un model sense probabilitats pot tenir corba ROC?
    .text = Sí, perquè la corba en té prou amb una ordenació, i $z$ en dona una. Cada llindar sobre $z$ desplaça la frontera en paral·lel. L’àrea sota la corba és { $auc }.
chart-roc = El punt marcat és la frontera de l’SVM. La resta de la corba surt de rectes que hi són paral·leles.

section-curved = Una frontera corba
    .question = La frontera ha de ser recta?
    .text =
        No. Només cal donar a la mateixa SVM, com a columnes addicionals, les potències i els productes de les variables. Continua sent lineal en els pesos, però la corba $z = 0$ ja es pot doblegar. Amb grau 2:

        @quadratic

        El nostre model és de grau { $degree }, així que té { $n_terms } pesos. La seva taxa d’encerts en test és { $curved_accuracy }, i la de la recta, { $accuracy }. { $winner ->
            [straight] La prova de McNemar, que mira els { cases } en què discrepen, troba millor la recta.
            [curved] La prova de McNemar, que mira els { cases } en què discrepen, troba millor la corba.
           *[neither] La prova de McNemar, que mira els { cases } en què discrepen, no les pot distingir. Val més quedar-se amb la més senzilla.
        }
chart-polynomial-boundary = Refia’t de la corba només allà on hi ha { cases }. Lluny d’ells no hi ha res que l’aguanti.
    .title = Una frontera de grau { $degree }
    .x = { income-axis }
    .y = { age-axis }

summary =
    - Amb diverses variables, $z = w · x + b$. La frontera és a $z = 0$, i el marge és $1 / ‖w‖$.
    - $C$ i $λ$ regulen el mateix equilibri des d’extrems oposats: $λ = 1 / (2nC)$.
    - Només els vectors de suport donen forma al model: aquí, { $n_support } dels { $n } { cases } d’entrenament.
    - Les variables polinòmiques corben la frontera. Si això ajuda o no, ho diuen les dades noves.

exercise-1 = Els pesos ajustats són $w_1 = { $w1 }$ i $w_2 = { $w2 }$. Si $x_1$ augmenta en 1, quant ha de canviar $x_2$ perquè $z$ quedi igual?
    .answer = En $-w_1 / w_2 = { $trade }$. És el pendent de la frontera.
exercise-2 = El { case } { $row } té $z = { $z }$, i el marge és { $margin }. A quina distància és de la frontera?
    .answer = Cada unitat de $z$ és un marge, així que la distància és $|z| · m ≈ { $distance }$.
exercise-3 = Aplegues el quàdruple de { cases } d’entrenament i vols mantenir $λ = { $lambda }$. Quant ha de valer $C$?
    .answer = Com que $λ = 1 / (2nC)$, el producte $nC$ no pot canviar. Per tant, $C$ baixa a la quarta part: { $c_for_more_rows }.
exercise-4 = Multipliques $x_1$ per 1000, com quan es canvia d’unitat, i tornes a ajustar amb la mateixa $C$. És el mateix problema?
    .answer = No. Ara un pes 1000 vegades més petit fa la mateixa feina, de manera que la penalització d’aquesta variable és un milió de vegades més feble i l’altra la carrega gairebé tota. Per això se solen escalar les variables d’una SVM.

correction-1 = Dona 0,75 com a marge dels pesos impresos. Això n’és la norma, ‖w‖ = { $first_norm }. El marge n’és l’invers, { $first_margin }.
correction-2 = Aquests pesos no donen la seva matriu de confusió. La matriu surt d’un altre model, una SVM lineal amb C = 1 sobre les 200 files d’entrenament sense escalar, que és la que aula entrena aquí.
correction-3 = Les seves dades no són públiques, així que aquests clients en són una reconstrucció. Un dels ingressos impresos, el del client 205, se n’aparta una centèsima.
