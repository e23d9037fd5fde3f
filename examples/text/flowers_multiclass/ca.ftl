introduction = Amb tres classes ja no n’hi ha una única de positiva. Cada classe té la seva precisió i el seu recall, i hi ha tres maneres de reduir-los a un sol número. Després entrenarem dos models que trien entre diverses classes.
objectives =
    - llegir una matriu de confusió de qualsevol mida;
    - calcular la precisió, el recall i l’F1 de cada classe;
    - triar entre les mitjanes macro, ponderada i micro;
    - explicar softmax i «un contra la resta».

setting-flowers = Nombre de flors sintètiques
setting-c = La C de les regressions logístiques; com més petita, més es penalitzen els pesos
setting-seed = Llavor de les flors sintètiques i de la divisió

class-names =
    rose | { rose }
    tulip | { tulip }
    daisy | { daisy }
    other | altra
rose = rosa
tulip = tulipa
daisy = margarida
case = { $own ->
        [yes] fila
       *[no] flor
    }
cases = { $own ->
        [yes] files
       *[no] flors
    }
word-accuracy = Encerts
macro = Mitjana macro
weighted = Mitjana ponderada
one-vs-rest = Un contra la resta

section-matrix = Una matriu més gran
    .question = Quina flor es confon amb quina?
    .text =
        Un model posa nom a deu flors: tres roses, quatre tulipes i tres margarides. Amb $N$ classes, la matriu de confusió té $N$ files i $N$ columnes. Els encerts continuen a la diagonal:

        @accuracy
chart-confusion-matrix = Cada casella fora de la diagonal és un tipus d’error. Llegeix l’última fila: una margarida s’ha pres per rosa. Llegeix l’última columna: cap altra flor no s’ha pres per margarida.

section-classes = Classe per classe
    .question = Què és una falsa alarma quan hi ha tres classes?
    .text =
        Tria una classe com a positiva i ajunta les altres. Agafem la rosa. La seva casella de la diagonal és TP = 2. La resta de la columna és FP = 2, i la resta de la fila, FN = 1. La precisió $P$, el recall $R$ i l’F1 surten com sempre:

        @rose
chart-against-the-rest = Les mateixes deu flors, tres vegades. Cada error surt a dos llocs: com a cas que s’escapa de la classe real i com a falsa alarma de la classe que se li ha donat.
table-classes = Cada classe contra la resta
    .columns = Classe | Precisió | Recall | F1 | Flors
    .rows = { rose } | { tulip } | { daisy }

section-averages = Tres mitjanes
    .question = Com es converteixen tres precisions en una?
    .text =
        La mitjana **macro** dona un vot a cada classe:

        @macro

        La **ponderada** dona a cada classe tants vots com flors té, $m_k$:

        @weighted

        La **micro** suma primer els recomptes i divideix un sol cop:

        @micro

        Cada flor rep exactament una resposta, així que la mitjana micro no és res més que la taxa d’encerts. Amb el recall i l’F1 es fan les mateixes tres mitjanes.
table-averages = Les mitjanes de les deu flors
    .columns = Mitjana | Precisió | Recall | F1
    .rows = Macro | Ponderada | Micro

section-rare = Quan una classe és rara
    .question = Té importància quina mitjana donem?
    .text = Ben poca, mentre les classes tinguin una mida semblant. Però imagina un model que reconeix nou de cada deu roses i tulipes, i només dues de les deu margarides. Ara fes que les roses i les tulipes abundin més. Si una classe rara importa tant com les altres, la mitjana macro és la que t’avisarà que falla.
chart-rare = Les barres no canvien, i la mitjana macro tampoc. La ponderada puja cap a les classes abundants, fins que les margarides gairebé en desapareixen.
    .title = { $at } roses, { $at } tulipes i 10 margarides
    .y = Recall
    .slider = Roses, i tulipes
    .frame = El recall macro és { $macro_at }, i el ponderat, { $weighted_at }.

section-softmax = Softmax i un contra la resta
    .question = Com tria una regressió logística entre més de dues classes?
    .text =
        Una manera és **un contra la resta**: entrenar un model de dues classes per a cada classe i quedar-se amb el més segur. L’altra és entrenar-los junts. Cada classe rep una puntuació lineal $z_k$, i la funció **softmax** les converteix en probabilitats que sumen 1:

        @softmax

        Entrenem tots dos amb { $n_train } { $own ->
            [yes] files de la teva taula
           *[no] flors sintètiques, descrites per la llargada i l’amplada dels pètals
        }. La { case } de test amb què softmax dubta més té $x_1 = { $x1 }$ i $x_2 = { $x2 }$.
table-softmax = El softmax d’aquesta { case }
    .columns = Classe | Puntuació, z | exp(z) | Probabilitat
softmax-worked =
    Divideix cada exponencial per la suma de totes. Per a la primera classe:

    @softmax-worked

section-regions = Els dos models, comparats
    .question = Tracen les mateixes fronteres?
    .text = Cada punt del pla és per a la classe amb més puntuació. Com que les puntuacions són lineals, en tots dos models les fronteres són rectes. No han de ser per força les mateixes, perquè «un contra la resta» ajusta cada puntuació sense mirar les altres.
chart-decision-regions = El color de fons és la classe predita, i les marques són les { $m } { cases } de test. Una marca sobre el fons d’una altra classe és un error.
    .x = { $own ->
            [yes] { $feature1 }
           *[no] Llargada del pètal (cm)
        }
    .y = { $own ->
            [yes] { $feature2 }
           *[no] Amplada del pètal (cm)
        }
table-compare = A les { cases } de test, amb intervals del 95 %
    .columns = Mètrica | Softmax | Un contra la resta
    .rows = Taxa d’encerts | F1 macro | Log loss
verdict =
    La prova de McNemar mira les { cases } que només encerta un dels models, i pregunta si l’atzar podria explicar el repartiment. { $softmax_wins ->
        [yes] Aquí no podria: softmax encerta més.
       *[no] { $rest_wins ->
        [yes] Aquí no podria: «un contra la resta» encerta més.
       *[no] Aquí sí que podria, de manera que aquestes dades no demostren que cap dels dos encerti més.
    }
    }

summary =
    - El recall d’una classe es llegeix a la seva fila de la matriu, i la precisió, a la seva columna.
    - La mitjana macro tracta igual les classes. La ponderada tracta igual els exemples, i la micro és la taxa d’encerts.
    - Dona la mitjana macro quan importin les classes rares, i mira també les classes una per una.
    - Softmax entrena totes les classes juntes, i «un contra la resta», un model per a cadascuna.

exercise-1 = Amb la matriu de les deu flors, calcula la precisió i el recall de la tulipa.
    .answer = La seva casella de la diagonal val 3. La columna suma 4, i la fila també. La precisió és { $precision_tulip }, i el recall, { $recall_tulip }.
exercise-2 = La precisió de la margarida és perfecta. El model és perfecte amb les margarides?
    .answer = No. Tot el que anomena margarida ho és, però se li escapa una de les tres. El recall és { $recall_daisy }, i l’F1, { $f1_daisy }.
exercise-3 = El recall ponderat és { $recall_weighted }, igual que la taxa d’encerts. És casualitat?
    .answer = No. El recall d’una classe és el seu TP dividit per $m_k$, i el seu pes és $m_k / m$. El terme $m_k$ es cancel·la, i queda la suma de la diagonal dividida per $m$.
exercise-4 = Suma 5 a les { $classes } puntuacions de la taula del softmax. Quina probabilitat té la primera classe?
    .answer = Continua sent { $p_first }. Totes les exponencials es multipliquen per $e^5$, que es cancel·la. Només compten les diferències entre puntuacions.
