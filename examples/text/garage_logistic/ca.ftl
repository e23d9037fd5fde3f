# The translation is model-written.

introduction = A partir d’un sol número per { case }, la regressió logística aprèn la probabilitat d’un sí. La construirem des de zero: una hipòtesi, un cost, una manera de reduir-lo i una avaluació honesta.
objectives =
    - convertir una recta en una probabilitat i llegir-la com una quota;
    - explicar per què els classificadors s’entrenen amb l’entropia creuada;
    - programar el descens del gradient en una dotzena de línies;
    - llegir una matriu de confusió i una corba ROC, i triar un llindar.

setting-lambda = Força de la penalització, λ
setting-rate = Taxa d’aprenentatge del descens, α
setting-threshold = Probabilitat a partir de la qual es respon que sí

w0-axis = Terme independent, w₀
w1-axis = Pendent, w₁
along-w0 = En variar w₀, amb w₁ = { $held_w1 }
along-w1 = En variar w₁, amb w₀ = { $held_w0 }
probability-axis = Probabilitat de sí, h
threshold-line = Llindar

section-data = Les dades
    .question = { $own ->
        [yes] N’hi ha prou amb un número per distingir les dues classes?
       *[no] Podem saber si un habitatge té garatge per la mida que fa?
    }
    .text =
        { $own ->
            [yes] La variable $x$ és `{ $feature1 }`. La classe $y$ val 1 en els casos positius i 0 en la resta.
           *[no] Una companyia elèctrica vol oferir cotxes elèctrics a qui tingui on carregar-los. Coneix la superfície de cada habitatge, $x$, però no en sap res, dels garatges. Així que ho pregunta a uns quants clients i apunta $y = 1$ si en tenen i $y = 0$ si no. Els nostres clients són sintètics: s’han reconstruït a partir de les files que mostra el curs original.
        }

        Els primers { $n } { cases } formen el **conjunt d’entrenament**, d’on aprèn el model. Els altres { $n_test } es guarden per posar-lo a prova després.
table-training = Els primers { $shown } { cases } d’entrenament
    .columns = { case-heading } | { area-axis } | { garage-heading }, y
chart-data =
    Cada marca és un { case }. { $overlap ->
        [yes] Les dues classes se superposen, de manera que cap tall no els encerta tots. La resposta honesta és una probabilitat.
       *[no] Aquí un sol tall separa les dues classes. Amb { cases } nous potser no serà tan net, i per això demanem una probabilitat.
    }
    .title = Els { cases } d’entrenament
    .x = { area-axis }
    .y = { garage-heading }, y

section-hypothesis = La hipòtesi
    .question = Quina forma ha de tenir una corba per ser una probabilitat?
    .text =
        La **hipòtesi** $h(x)$ és la resposta del model per a cada $x$. El que aprèn són els **pesos**, $w_0$ i $w_1$. La primera idea és la regressió lineal:

        @line

        Però una recta baixa de 0 i passa d’1, cosa que una probabilitat no pot fer. La funció signe sí que respecta els límits:

        @step

        Ara bé, és plana a totes dues bandes i salta al mig, així que cap derivada no ens diu com millorar-la. Volem un graó suau, una **sigmoide**. L’habitual és la **funció logística**, i amb l’arctangent se n’obté una altra:

        @sigmoids
chart-hypotheses = La recta s’ha ajustat per mínims quadrats. Les altres tres estan centrades a mà a { $guess }{ area-unit }. Només les dues últimes són alhora fitades i suaus.
    .x = { area-axis }
    .y = h(x)
    .line = Recta
    .step = Funció signe
    .logistic = Funció logística
    .arctangent = Arctangent

section-odds = Probabilitat i quota
    .question = Què volen dir els pesos?
    .text =
        De moment, donem per bons { $printed ->
            [yes] els pesos del curs original
           *[no] els pesos ajustats
        }: $w_0 = { $w0 }$ i $w_1 = { $w1 }$. Per al { case } { $row }, amb $x = { $x }$:

        @probability-worked

        Una probabilitat $p$ també es pot donar com a **quota** (odds): quants sís hi ha per cada no. La d’aquest { case } és { $odds }. El que té d’especial la funció logística és que fa de $z$ el logaritme de la quota, o **logit**:

        @odds

        Per tant, a passos iguals de $x$, la quota es multiplica sempre pel mateix factor. Aquí, en sumar { $stride }{ area-unit } es multiplica per { $odds_factor }.
table-odds = Tres maneres de dir el mateix
    .columns = { area-axis } | Logit, z | Quota | Probabilitat

section-first-costs = Dos costos que no serveixen
    .question = Com distingim uns pesos bons d’uns de dolents?
    .text =
        La **funció de cost** $J$ puntua els pesos segons els errors que fan en els $n$ { cases } d’entrenament, i aprendre és buscar-ne el mínim. És fàcil si el cost és **convex**, amb forma de bol, perquè baixant sempre s’arriba al fons. En regressió es fa servir l’error quadràtic:

        @squared-cost

        El { case } { $row } hi aporta aquest terme:

        @squared-worked
chart-cost-squared = En passar per la funció logística, l’error quadràtic s’aplana per totes dues bandes. No és convex, i una cerca que comenci en un altiplà gairebé no hi troba pendent per seguir.
    .y = Cost quadràtic
zero-one =
    També ens podríem limitar a comptar els errors. És el **cost 0-1**, on $ŷ$ és la classe predita i $I$ val 1 si hi ha error i 0 si no:

    @zero-one-cost
chart-cost-zero-one = La proporció d’errors és una escala. Un canvi petit dels pesos gairebé mai no l’altera, així que tampoc no indica cap on cal anar.
    .y = Cost 0-1

section-cross-entropy = L’entropia creuada
    .question = Hi ha cap cost que assenyali sempre el camí de baixada?
    .text =
        Mirem quina probabilitat ha donat el model a la classe real i li’n cobrem el logaritme canviat de signe. Aquesta és la **pèrdua** $L$ d’un { case }. El cost és la pèrdua mitjana, i s’anomena **entropia creuada** o cost logístic:

        @cross-entropy

        Com que $y$ val 0 o 1, només compta un dels dos termes. El { case } { $row } té $y = { $y }$ i $h = { $h }$:

        @cross-entropy-worked
chart-loss = Encertar amb tota seguretat no costa res. Equivocar-se amb tota seguretat té un cost sense límit.
    .title = La pèrdua d’un { case }
    .x = { probability-axis }
    .y = Pèrdua, L
chart-cost-cross-entropy = Els mateixos dos talls d’abans. Aquest cost és convex: no té falsos fons i, per dolents que siguin els pesos, hi ha un pendent per seguir.
    .y = Entropia creuada

section-penalty = La regularització
    .question = Uns pocs { cases } justifiquen un model molt segur de si mateix?
    .text =
        Una corba molt dreta presumeix de certesa. Perquè el model se l’hagi de guanyar, li cobrem també la mida del pendent. Això és la **regularització**, i $λ$ en fixa la força. El terme independent no paga, perquè només col·loca la corba.

        @penalised-cost
chart-penalty = Com més gran és λ, més plana queda la corba. En el límit dona a tothom la mateixa probabilitat: la proporció de positius de l’entrenament.
    .title = La corba ajustada amb λ = { $at }
    .x = { area-axis }
    .y = { probability-axis }
    .slider = Penalització, λ
    .frame = El millor pendent és $w_1 = { $slope }$. La pèrdua mitjana és { $mean_loss } i, amb la penalització, $J = { $penalised }$.

section-gradient = El gradient
    .question = Per on es baixa?
    .text =
        El **gradient** $∇J$ aplega les derivades del cost respecte de cada pes. Sense penalització, és una mitjana dels errors $h - y$:

        @gradient

        Al mínim, totes dues valen zero. En regressió lineal aquesta condició, l’equació normal, es resol directament. Aquí els pesos són dins d’una exponencial i no hi ha manera d’aïllar-los. Per això fem passos petits en contra del gradient, graduats per una **taxa d’aprenentatge** $α$:

        @update

        Una mateixa taxa només va bé per a tots dos pesos si treballen a la mateixa escala. Així doncs, mesurem $x$ en desviacions estàndard des de la mitjana, en diem $u$ i baixem amb $z = v_0 + v_1 u$. Si partim de $v_0 = { $start }$ i $v_1 = 0$, tots els { cases } tenen $h = { $first_h }$. Aquests són el terme del { case } { $row } i el primer pas, que fa servir la mitjana dels { $n } termes:

        @update-worked

        Tot l’algorisme és aquest pas dins d’un bucle:

section-descent = El descens del gradient
    .question = Quin aspecte té aprendre?
    .text =
        Cada pas doblega la corba una mica més. { $converged ->
            [yes] Després de { $steps } passos el gradient és pràcticament nul i el descens s’atura.
           *[no] Després de { $steps } passos el gradient encara no és nul: el descens ha esgotat els passos sense convergir.
        }
chart-steps = El descens parteix d’una corba plana, al pas 0, que dona a tothom la mateixa probabilitat petita.
    .title = La hipòtesi al pas { $at }
    .x = { area-axis }
    .y = { probability-axis }
    .slider = Pas
    .frame = El cost és $J = { $step_cost }$.
chart-cost-by-iteration =
    { $cost_rose ->
        [yes] Alguns passos fan pujar el cost. Amb una taxa de { $rate } s’arriba a saltar a l’altra banda de la vall.
       *[no] Cap pas no fa pujar el cost, així que una taxa de { $rate } no és excessiva.
    } És el primer gràfic que convé mirar quan un descens va malament.
    .title = El cost després de cada pas
    .x = Pas
    .y = { cost-axis }

section-minimum = El mínim
    .question = Mètodes diferents acaben al mateix lloc?
chart-descent = Cada punt del mapa és un parell de pesos, i cada franja, un nivell de cost. La vall allargada aplega els pesos que posen la frontera més o menys al seu lloc. En recórrer-la, la corba es fa més dreta o més suau.
    .title = El descens sobre les corbes de nivell del cost
    .x = { w0-axis }
    .y = { w1-axis }
table-solvers = Els pesos, sense penalització
    .columns = Mètode | w₀ | w₁ | Cost
    .rows =
        { $printed ->
            [yes] { printed-weights } |
           *[no] {""}
        } El nostre bucle | Descens d’aula | Mètode de Newton | linfa-logistic
solvers =
    { $hand_agrees ->
        [yes] La nostra dotzena de línies arriba als mateixos pesos que el descens de la biblioteca.
       *[no] El nostre bucle i el de la biblioteca acaben separats: uns passos tan llargs amplifiquen el més petit error d’arrodoniment.
    } { $overlap ->
        [yes] Un cost convex no té falsos mínims, així que tot mètode que convergeixi arriba al mateix cost, { $least_cost }. El de Newton aprofita la curvatura a més del pendent.
       *[no] Aquests { cases } d’entrenament es poden separar sense errors, de manera que una corba més dreta sempre costa menys i no hi ha cap mínim. Cada mètode s’atura on pot. S’arregla amb una penalització, `--lambda`.
    }

section-test = La matriu de confusió
    .question = Com se’n surt el model amb { cases } que no ha vist mai?
    .text =
        Per actuar cal convertir la probabilitat en una classe, $ŷ$. Responem que sí a partir d’un **llindar de decisió**:

        @decision

        Cada predicció resulta ser un veritable positiu (TP), un veritable negatiu (TN), un fals positiu (FP) o un fals negatiu (FN). La **matriu de confusió** els compta tots quatre. { $printed ->
            [yes] Avaluem els pesos impresos al curs original, per poder seguir els recomptes a les diapositives.
           *[no] Avaluem els pesos ajustats amb $λ = { $lambda }$.
        }
table-predictions = Els cinc primers { cases } de test
    .columns = { case-heading } | { area-axis } | { garage-heading } | h | ŷ

section-rates = Set mètriques
    .question = Quin número resumeix la matriu?
    .text =
        Cap, perquè cada mètrica respon una pregunta diferent.

        - **Sensibilitat**: dels sís reals, quants en trobem? L’**especificitat** pregunta el mateix dels nos.
        - **Precisió**: quan diem que sí, quants cops l’encertem? El **valor predictiu negatiu** pregunta el mateix dels nostres nos.
        - La **taxa d’encerts** és la proporció de respostes correctes. L’**F1** i la **mitjana geomètrica** combinen dues mètriques cadascun, i només són alts si ho són totes dues.
rates = @seven-rates

section-threshold = Moure el llindar
    .question = El llindar ha de ser per força un mig?
    .text = No. El llindar el decidim nosaltres, i el model no canvia pas. Si l’abaixem, s’escapen menys positius però hi ha més falses alarmes. On cal posar-lo depèn del que costi cada mena d’error.
chart-score-distribution = Cada perfil és una classe real dels { cases } de test. Els positius a l’esquerra de la línia s’escapen, i els negatius a la dreta són falses alarmes.
    .title = Les probabilitats que rep cada classe
    .x = { probability-axis }
    .slider = Llindar
    .frame = Amb un llindar de { $at }, FN = { $missed } i FP = { $false_alarms }.
chart-rates-by-threshold = Quan el llindar puja, la sensibilitat (recall) només pot baixar i l’especificitat només pot pujar.

section-roc = La corba ROC
    .question = Podem jutjar el model abans de triar el llindar?
    .text =
        La **corba ROC** prova tots els llindars. Per a cadascun, representa la sensibilitat en funció de la proporció de negatius que donen una falsa alarma. El nostre llindar de { $threshold } dona el punt d’altura { $sensitivity } i abscissa:

        @roc-point

        L’àrea sota la corba, l’**AUC**, val 1 si l’ordenació és perfecta i 0,5 si es respon a l’atzar. Si sortegem un positiu i un negatiu, aquest model posa el positiu per davant en un { $auc_percent } % dels sortejos, comptant els empats com a mig encert.
chart-roc = Com més s’acosti la corba a la cantonada superior esquerra, millor. La diagonal és el que donaria l’atzar.
table-auc = L’àrea sota la corba
    .columns = Mètrica | Valor
    .rows = AUC

section-validation = Triar el llindar
    .question = Amb quins { cases } el podem triar?
    .text = No pas amb els que l’han de jutjar, perquè el judici sortiria massa favorable. Apartem { $n_validation } dels { cases } de test com a **conjunt de validació**, hi fem la tria i guardem els altres { $n_rest } per comprovar-la.
chart-validation-threshold = En els { cases } de validació, la mitjana geomètrica arriba al màxim, { $chosen_gm }, amb un llindar de { $chosen }.
    .title = Mètriques en els { cases } de validació
    .x = Llindar
    .y = Valor
    .chosen = Llindar triat
chart-validation-roc = La mateixa tria, com a punt de la corba ROC de validació.
    .title = Corba ROC de validació
table-validation = En els altres { $n_rest } { cases }
    .columns = Llindar | Valor | SNS | SPC | GM
    .rows = Inicial | Triat
validation =
    { $chosen_gains ->
        [yes] El llindar triat també té una mitjana geomètrica millor en { cases } que no han intervingut en la tria.
       *[no] En els { cases } que no han intervingut en la tria, el llindar triat no millora res. Amb poques dades de validació, un màxim es deu en part a la sort, i per això es comprova.
    }

summary =
    - La regressió logística fa passar una recta per la funció logística. Aquesta recta és el logaritme de la quota.
    - S’entrena amb l’entropia creuada, que és convexa. El cost quadràtic i el 0-1 no ho són.
    - El descens del gradient repeteix un sol pas: moure cada pes en contra de la seva derivada.
    - El llindar converteix la probabilitat en una classe. Es tria amb dades de validació i es jutja amb unes altres.
    - En { $n_test } { cases } nous, la taxa d’encerts d’aquest model és { $accuracy }.

exercise-1 = Amb $w_0 = { $w0 }$ i $w_1 = { $w1 }$, quina probabilitat dona el model per a $x = { $asked }$?
    .answer = Primer, $z = w_0 + w_1 x ≈ { $asked_z }$. La funció logística d’això val { $asked_h }.
exercise-2 = Per a quina $x$ arriba la probabilitat a 0,9?
    .answer = Aleshores la quota és 9, de manera que $z = \ln 9$ i $x = (\ln 9 - w_0) / w_1$. Surt { $x_at_90 }{ area-unit }.
exercise-3 = Un { case } té $y = 0$. Un model li dona $h = 0,6$ i un altre, $h = 0,99$. Compara’n les pèrdues 0-1, amb llindar 0,5, i les pèrdues d’entropia creuada.
    .answer = Tots dos s’equivoquen, així que tenen una pèrdua 0-1 igual a 1. Les d’entropia creuada són $-\ln 0,4 = { $loss_at_60 }$ i $-\ln 0,01 = { $loss_at_99 }$. Només l’entropia creuada té en compte amb quanta seguretat s’ha fallat.
exercise-4 = Un model mandrós respon que sí a tothom. Amb la matriu de confusió, calcula’n la taxa d’encerts, la sensibilitat, l’especificitat i la mitjana geomètrica.
    .answer = La taxa d’encerts és la proporció de positius: ({ $tp } + { $fn }) / { $n_test } = { $share_yes }. La sensibilitat és 1 i l’especificitat 0, així que la mitjana geomètrica és 0.
exercise-5 = Suposa que un positiu que s’escapa costa nou vegades el que costa una falsa alarma. Si les probabilitats són de fiar, quin llindar surt més barat? Quins errors fa aquí?
    .answer = Dir que no costa $9p$ de mitjana, i dir que sí, $1 - p$. S’igualen a $p = 0,1$. Amb aquest llindar, FN = { $missed_at_10 } i FP = { $false_alarms_at_10 }.

correction-1 = Els seus pesos són a prop del mínim del seu propi cost, però no hi arriben. Costen { $printed_cost }, i el mínim és { $least_cost }. Per això la taula de mètriques mostra dos models: el de l’original, fet amb els pesos impresos, i l’ajustat.
correction-2 = Iguala el cost 0-1 a la taxa d’encerts. Aquest cost compta els errors, així que és 1 − ACC.
correction-3 = En una diapositiva, la regla de decisió dona 0 a totes dues branques. A partir del llindar hauria de donar 1.
correction-4 = Imprimeix els pesos arrodonits. Per això donen { $h_13 } i { $h_14 } per als clients 13 i 14, a una mil·lèsima de la seva pròpia taula.
