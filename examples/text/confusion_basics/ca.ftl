introduction = Un model pot encertar 99 vegades de cada 100 i no servir de res. Amb pacients inventats, tan pocs que es compten a mà, veurem què amaga la taxa d’encerts i quines mètriques ho fan sortir a la llum.
objectives =
    - reconèixer quan enganya la taxa d’encerts;
    - omplir una matriu de confusió i obtenir-ne la precisió, el recall i l’F1;
    - preveure com els afecta moure el llindar;
    - puntuar una probabilitat amb el log loss.

setting-tp = Malalts que la prova detecta
setting-fn = Malalts que se li escapen
setting-fp = Sans que dona per malalts
setting-tn = Sans que dona per sans
setting-threshold = Probabilitat a partir de la qual la resposta és positiva

class-names =
    ill | malalt
    healthy | sa
word-accuracy = Taxa d’encerts
word-precision = Precisió
word-right = encerts
word-all = casos
word-positive = positiu
word-negative = negatiu
found = Detectats, TP
missed = Escapats, FN
false-alarms = Falses alarmes, FP
plain-mean = Mitjana aritmètica
flagged-zone = Es donen per malalts

section-accuracy = El parany de la taxa d’encerts
    .question = És bona nota encertar el 99 %?
    .text =
        Una certa malaltia afecta una persona de cada cent. El nostre primer model ni se les mira: a totes els diu que estan sanes. La seva **taxa d’encerts** (accuracy), la proporció de respostes bones, és esplèndida:

        @accuracy
chart-people = L’únic error del model és justament la persona que havia de trobar. Quan una classe és rara, la taxa d’encerts mesura sobretot com n’és, de rara.
    .title = Cent persones
table-accuracy = El model que sempre diu «sa»
    .columns = Taxa d’encerts | Malalts detectats

section-matrix = La matriu de confusió
    .question = De quantes maneres pot fallar una prova?
    .text =
        De dues. Anomenem **positiva** la classe que busquem: aquí, estar malalt. Cada resposta cau llavors en un de quatre grups. Per a una prova que sí que mira, amb $m = { $patients }$ pacients:

        - **veritables positius**, TP = { $tp }: malalts detectats;
        - **falsos negatius**, FN = { $fn }: malalts que s’escapen;
        - **falsos positius**, FP = { $fp }: sans que reben una falsa alarma;
        - **veritables negatius**, TN = { $tn }: sans reconeguts com a tals.

        Els dos errors no fan el mateix mal. L’un envia un sa a una altra revisió, i l’altre envia un malalt cap a casa. La taxa d’encerts els posa al mateix sac:

        @accuracy-of-counts
chart-confusion-matrix = Les files són la realitat, i les columnes, el que ha dit la prova. Els encerts ocupen la diagonal. Els malalts que s’escapen queden a dalt a la dreta, i les falses alarmes, a baix a l’esquerra.
    .title = Una prova amb { $patients } pacients

section-rates = Precisió i recall
    .question = Em puc refiar d’una alarma? I sona per a tots els malalts?
    .text =
        La **precisió** respon a la primera pregunta. Només mira les alarmes, que són la columna esquerra de la matriu:

        @precision

        El **recall**, o sensibilitat, respon a la segona. Només mira els malalts, la fila de dalt:

        @recall

        Cap de les dues no fa servir TN, així que una gentada de sans fàcils no les infla. Si un model no dona cap alarma, la precisió és 0 / 0: no val zero, sinó que no està definida.
chart-shares = Els detectats són els mateixos a les dues barres. El que canvia és l’error amb què es comparen.
    .precision = Precisió: de les alarmes
    .recall = Recall: dels malalts
    .x = Pacients
table-rates = Les dues mètriques de la prova
    .columns = Precisió | Recall

section-f1 = L’F1
    .question = Pot un sol número valer per totes dues?
    .text =
        Per separat, qualsevol de les dues és fàcil de guanyar. Si avises tothom, el recall és perfecte. Si avises només el cas més clar, segurament ho serà la precisió. La mitjana aritmètica premiaria tots dos trucs; per això l’**F1** fa servir la mitjana harmònica, que es queda a prop de la més petita. A la nostra prova:

        @f1
chart-f1 = L’F1 només toca la mitjana aritmètica on el recall iguala la precisió. A la resta va per sota, i cau a 0 amb el recall.
    .title = Amb precisió { $at }
    .x = Recall
    .y = Puntuació combinada
    .slider = Precisió
    .frame = Amb un recall de 0,1, la línia de punts, la mitjana aritmètica és { $mean_at } i l’F1, { $f1_at }.
table-timid = Un model tímid: hi ha deu malalts i només n’avisa un
    .columns = Precisió | Recall | Mitjana | F1

section-threshold = El llindar de decisió
    .question = Qui decideix que amb 0,5 ja n’hi ha prou?
    .text =
        Tu. Gairebé tots els classificadors donen una probabilitat $ŷ$, i un **llindar** $t$ la transforma en resposta:

        @decision

        Cinc pacients nous reben 0,9; 0,7; 0,45; 0,3 i 0,1. Estan malalts el primer, el segon i el quart. Amb $t = { $threshold }$, el tercer { $third_flagged ->
            [yes] arriba al llindar i es dona per malalt
           *[no] no arriba al llindar i es dona per sa
        }, i el nombre d’alarmes és { $flagged }.

        Abaixar el llindar només pot afegir alarmes: el recall no baixa mai, i la precisió ho sol fer. És un hiperparàmetre més, i per tant demana dades de validació.
chart-thresholds = Els pacients i les seves probabilitats no es mouen. Només ho fa la línia, i qui hi queda a sobre o a la dreta es dona per malalt.
    .title = Cinc pacients, amb el llindar a { $at }
    .x = Probabilitat predita d’estar malalt
    .slider = Llindar
    .frame = Alarmes: { $flagged_at }. Precisió: { $precision_at }. Recall: { $recall_at }.
table-thresholds = Un model, tres llindars
    .columns = Llindar | Alarmes | Precisió | Recall

section-log-loss = El log loss
    .question = Val el mateix encertar dubtant que encertar amb seguretat?
    .text =
        Fins aquí hem comptat decisions, sense mirar si el model n’estava gaire segur. El **log loss**, o entropia creuada, sí que ho té en compte, i això pesa quan es fa servir la probabilitat mateixa, per exemple per ordenar una llista d’espera. Amb $y = 1$ per a un cas positiu i $y = 0$ per a un de negatiu:

        @log-loss

        De $L$ sempre en queda un sol terme: menys el logaritme de la probabilitat que s’ha donat a la veritat. Per a un malalt amb $ŷ = 0,99$:

        @log-loss-worked
chart-log-loss = Els punts són les tres respostes de la taula. La taxa d’encerts no distingeix les dues de la dreta, però la dubtosa perd { $times } vegades més. A l’esquerra, fallar amb seguretat no té sostre.
    .title = La pèrdua d’una resposta
    .x = Probabilitat donada a la classe real
    .y = Pèrdua, L
table-log-loss = Tres respostes per a un pacient malalt
    .columns = Probabilitat | Encerta amb 0,5 | Pèrdua

summary =
    - Amb una classe rara, un model que no fa res té una taxa d’encerts alta.
    - La matriu de confusió separa els casos que s’escapen de les falses alarmes.
    - La precisió és la part de les alarmes que l’encerta. El recall és la part dels positius que es detecta.
    - L’F1 només és alt si ho són totes dues.
    - El llindar canvia un error per l’altre, i el log loss jutja les probabilitats mateixes.

exercise-1 = Una segona prova dona per malalts els { $patients } pacients. Calcula’n el recall, la precisió i l’F1.
    .answer = No se li escapa ningú, així que el recall és 1. La precisió és { $ill } / { $patients } = { $flag_all_precision }, la proporció de malalts, i l’F1, { $flag_all_f1 }.
exercise-2 = La primera prova s’aplica als mateixos malalts, barrejats amb deu vegades més sans, i dona l’alarma a la mateixa proporció de sans. Quin recall i quina precisió té?
    .answer = El recall no depèn dels sans, i continua sent { $recall }. Les falses alarmes sumen { $screening_alarms }, i la precisió és { $tp } / ({ $tp } + { $screening_alarms }) = { $screening_precision }. La precisió depèn de la població, a més de la prova.
exercise-3 = Amb els cinc pacients, quantes alarmes donen el millor F1?
    .answer = Les de les { $best_flagged } probabilitats més altes. Així es detecten tots els malalts a canvi d’una falsa alarma, i l’F1 és { $best_f1 }.
exercise-4 = Calcula el log loss dels cinc pacients. És millor que respondre sempre 0,5?
    .answer = Les probabilitats donades a la veritat són 0,9; 0,7; 0,55; 0,3 i 0,9. La mitjana dels seus logaritmes, canviada de signe, és { $five_loss }. És millor que $\ln 2 = { $coin_loss }$, la pèrdua de respondre sempre 0,5.
