introduction = Un resultat només és honest si les seves files no han influït en el model. Ens saltarem aquesta regla de tres maneres, mesurarem quant enganya cadascuna i acabarem amb una rutina que la respecta.
objectives =
    - dir per a què serveixen els conjunts d’entrenament, validació i test;
    - explicar per què triar el model amb el test el fa malbé;
    - descobrir una fuga en el preprocessament i tancar-la amb un pipeline;
    - seguir quatre passos que porten de les dades a un resultat honest.

setting-degrees = Grau de polinomi més alt entre els quals es tria
setting-columns = Nombre de columnes de soroll
setting-keep = Quantes d’aquestes columnes es conserven
setting-seed = Primera llavor de les divisions i de les dades sintètiques

case = { $own ->
        [yes] cas
       *[no] tumor
    }
cases = { $own ->
        [yes] casos
       *[no] tumors
    }
training = Entrenament
validation = Validació
test = Test
word-optimism = Optimisme
word-new = nous
word-training = entren.
word-all = totes
word-accuracy = Taxa d’encerts
on-validation = Triat amb la validació
on-test = Triat amb el test
honest-report = Un resultat honest
after-split = Selecció després de dividir
before-split = Selecció abans de dividir
coin = La veritat: una moneda

section-parts = Tres parts, tres feines
    .question = Com podem saber avui com anirà demà un model?
    .text =
        No pas amb les files de què ha après: seria posar a l’examen els exercicis de classe. Amaguem unes quantes files perquè facin de futur. Com que també hi ha decisions per prendre, per exemple quin model fer servir, n’amaguem dos grups. Aquests són { $own ->
            [yes] els casos de la teva taula
           *[no] els registres d’uns tumors de mama
        }, barrejats i repartits 60 / 20 / 20:

        @parts
table-parts = Per a què serveix cada part
    .columns = Part | Feina | S’usa
    .cells =
        Entrenament | Ajustar els pesos | A cada ajust
        Validació | Triar el model | A cada decisió
        Test | Donar el resultat | Un cop, al final
chart-three-way-split = Cap fila no és a dues parts. El test no intervé en cap decisió, i per això val la pena explicar-ne el resultat.
    .x = Nombre de { cases }

section-choosing = Triar amb el test
    .question = Per què no prescindim de la validació i ens quedem el que surti millor al test?
    .text =
        Perquè qui guanya un concurs és en part bo i en part afortunat, i amb dades noves només es repeteix la primera part.

        Agafem punts sintètics al voltant d’una cúbica: 60 per entrenar, 20 per validar i 20 per al test. Ajustem polinomis de grau 1 a { $degrees } i ens quedem el d’error absolut mitjà $E$ més baix al test. Després generem 500 punts nous per veure’n l’error veritable. Al primer intent guanya el grau { $first_degree }:

        @optimism

        Un intent no demostra res, així que ho repetim { $repeats } vegades. També provem de triar amb la validació i donar l’error de test d’aquesta tria.
chart-test-optimism =
    { $test_flatters ->
        [yes] Quan es tria amb el test es declara un error massa baix: l’interval queda a la dreta del zero.
       *[no] Aquí, triar amb el test no ha enganyat de manera clara. Com menys rivals igualats, menys sort hi ha per escollir.
    } { $validation_is_fair ->
        [yes] Quan es tria amb la validació no s’aprecia aquest biaix.
       *[no] Triar amb la validació no té biaix en teoria, tot i que aquí l’interval no inclou el zero, com passa a un de cada vint.
    }
    .title = Optimisme mitjà en { $repeats } intents
    .x = Error veritable − error declarat, amb l’interval del 95 %

section-scaling = Una fuga petita: escalar primer
    .question = El test es pot esmunyir abans i tot que hi hagi model?
    .text =
        Sí. Una **fuga de dades** és qualsevol camí pel qual les files apartades influeixen en l’entrenament. El més corrent és l’escalador, que reescriu cada variable amb la seva mitjana $μ$ i la seva desviació estàndard $σ$:

        @scaling

        Aquests dos números s’aprenen de les dades, com qualsevol pes. Aquesta és la primera variable del primer { case } de test, escalada només amb les files d’entrenament i, després, amb totes:

        @scaling-worked
chart-scaling = Això és el que s’escapa: incloure les files de test desplaça així la mitjana de cada variable. L’escalador no veu les classes, de manera que no té respostes per bufar, i el mal sol ser lleu.
    .title = Quant mou el test les mitjanes
    .x = Variable
    .y = Canvi, en desviacions estàndard
table-scaling = Una regressió logística al test
    .columns = Escalador ajustat amb | Taxa d’encerts | Log loss
    .rows = Totes les files | L’entrenament
scaling-leak = Aquest codi té una fuga, perquè escala i després divideix:
scaling-fix = Aquest no. Un **pipeline** ajusta tots els passos amb les files que rep, i amb cap més:

section-selecting = Una fuga grossa: seleccionar primer
    .question = Pot semblar que un model endevina el cara o creu?
    .text =
        La mateixa badada fa mal de debò quan el pas mira les classes. Creem una taula de 100 files, amb { $columns } columnes de números aleatoris i una classe repartida a l’atzar. Cap model no pot aspirar a més de 0,5.

        Ara conservem les columnes que lliguen més amb la classe, { $keep } en total, i només llavors partim les files per la meitat. { $selects ->
            [yes] Algunes hi lliguen per casualitat, i les files de test han ajudat a escollir-les.
           *[no] Aquest cop es conserven totes, així que no s’escull res i no hi pot haver fuga.
        } A la primera taula, el test dona:

        @selection-worked
chart-selection-optimism = Cadascuna de les { $tables } taules de soroll s’avalua de les dues maneres. La taxa d’encerts mitjana és { $leaky_mean } si les columnes se seleccionen abans de dividir, i { $honest_mean } si es fa després. Tota habilitat a la dreta de la línia discontínua és un miratge.
    .title = Encerts amb soroll pur
    .x = Taxa d’encerts al test
    .y = Part de les taules (%)
selection-leak = La fuga:
selection-fix = I el mateix remei:

section-workflow = Un flux de treball sense fugues
    .question = En quin ordre s’ha de fer tot plegat?
    .text =
        Aquests són els quatre passos, amb 200 punts nous al voltant de la cúbica:

        - **Aparta** una cinquena part de les files, { $n_held }, abans de mirar res.
        - **Tria** per validació creuada amb les altres { $n_rest }: cada cinquena part fa de validació per torns, com explica la lliçó següent. Guanya el grau { $chosen }, amb una arrel de l’error quadràtic mitjà (RMSE) de { $chosen_error }.
        - **Reajusta** aquest grau amb les { $n_rest } files.
        - **Avalua** un sol cop amb el test i explica el que surti. L’RMSE és { $test_error }.

        El soroll d’aquests punts té desviació estàndard { $noise }, així que a la llarga cap model no pot baixar d’aquí. Un test de { $n_held } files pot caure a una banda o a l’altra.
chart-workflow = La tria es basa només en això. Les files de test no hi surten enlloc.
    .title = La tria del grau
    .x = Grau

summary =
    - Ajusta amb l’entrenament, tria amb la validació i informa amb el test.
    - Un resultat que ha servit per triar és optimista.
    - Qualsevol pas que aprengui de les dades pot tenir fugues, sobretot si veu l’objectiu.
    - Divideix primer, i posa tots aquests passos en un pipeline.

exercise-1 = Omples cada valor absent amb la mitjana de la columna i després divideixes. Hi ha fuga? I si substitueixes una columna pel seu logaritme?
    .answer = En el primer cas sí, perquè la mitjana s’aprèn de totes les files. En el segon no: cada valor es transforma pel seu compte i no s’aprèn res.
exercise-2 = Una columna de soroll té un 5 % de probabilitat de semblar relacionada amb la classe. De { $columns } columnes així, quantes esperaries que ho semblessin?
    .answer = 0,05 × { $columns } = { $by_chance }. Com més columnes exploris, més convincents seran les millors casualitats.
exercise-3 = Quants polinomis s’ajusten en els quatre passos, i quants arriben a veure les files de test?
    .answer = Cinc per cadascun dels { $degrees } graus, més el reajust: { $fits } en total. Només l’últim veu les files de test.
exercise-4 = L’error de test, { $test_error }, et decep, i proves altres models fins que millora. Què pots explicar?
    .answer = Aquesta última xifra ja no val com a honesta. El test s’ha convertit en un conjunt de validació, i per a un resultat honest calen files per estrenar.
