introduction = Un arbre és fàcil de llegir, però poques vegades prediu bé. Molts arbres junts són dels millors models que hi ha per a taules. Construirem a mà les dues maneres de combinar-los: el bagging fa la mitjana d’arbres profunds, i el boosting en suma de poc profunds.
objectives =
    - dir com tria els talls un arbre de regressió, i què fa la profunditat;
    - explicar per què una mitjana d’arbres sorollosos en supera un de sol;
    - resoldre una ronda de boosting;
    - dir per què cal aturar el boosting, i el bagging no.

setting-rounds = Nombre d’arbres del bagging i de rondes del boosting
setting-rate = Taxa d’aprenentatge del boosting, ν
setting-depth = Profunditat dels arbres del boosting
setting-seed = Llavor de les files sintètiques i del remostreig

x-axis = { $own ->
        [yes] { $feature1 }
       *[no] x
    }
y-axis = { $own ->
        [yes] { $target }
       *[no] y
    }
residual-axis = Residu
legend-rows = Files d’entrenament
legend-model = Ajust
boosting-training = Boosting, entrenament
boosting-validation = Boosting, validació
bagging-validation = Bagging, validació
best-round = Millor ronda

section-tree = Un arbre
    .question = Es pot predir un número amb preguntes de sí o no?
    .text =
        { $own ->
            [yes] Prediem `{ $target }` amb la variable `{ $feature1 }`.
           *[no] Les nostres files són sintètiques: una corba cúbica més soroll. A la llarga, cap model no pot tenir un RMSE més baix que el del soroll, { $noise }.
        } Entrenem amb { $n } files, validem amb { $n_validation } i en guardem { $m } per al test.

        Un **arbre de regressió** talla les files en dos per una certa $x$, i torna a tallar cada part. Una part que ja no es talla és una **fulla**, i prediu la mitjana de les seves files. Cada tall és el que deixa la suma de quadrats més petita:

        @squares

        Sense tallar, $S = { $before }$. El millor tall la deixa en { $after }.
chart-tree = Cada graó és una fulla. Un arbre poc profund no té prou graons per seguir una corba: és biaix. Un de profund té gairebé un graó per fila, soroll inclòs: és variància.
    .title = Un arbre de profunditat màxima { $at }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Profunditat
    .frame = Fulles: { $leaves }. L’RMSE d’entrenament és { $training } i el de validació, { $validation }.

section-bagging = El bagging
    .question = Molts arbres sobreajustats poden fer un bon model?
    .text =
        En poden superar un de sol, si s’equivoquen de maneres diferents. Treu { $n } files del conjunt d’entrenament, amb reemplaçament, de manera que unes surtin repetides i d’altres no surtin. És una mostra **bootstrap**. Fes créixer un arbre complet $T_b$ en cadascuna de $B$ mostres així, i fes-ne la mitjana. Això és el **bagging**:

        @bagging

        A $x = { $x }$, els tres primers arbres donen:

        @bagging-worked

        Un **bosc aleatori** també pot limitar cada tall a unes poques variables triades a l’atzar, perquè els arbres siguin més diferents. Amb una sola variable, és bagging i prou.
chart-bagging = Cada arbre persegueix les files que li han tocat, i la mitjana suavitza aquests salts. No els pot eliminar, perquè tots els arbres surten de les mateixes files.
    .title = Bagging, amb B = { $at }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Arbres, B
    .frame = L’RMSE de validació és { $validation }.

section-boosting = El boosting
    .question = I si cada arbre aprengués dels errors dels anteriors?
    .text =
        Comença amb un model $F_0$ que respon sempre la mitjana. A la ronda $k$, calcula el que encara falta a cada fila, el **residu**. Ajusta un arbre petit $T_k$ als residus i suma’l multiplicat per una fracció $ν$, la **taxa d’aprenentatge**:

        @boosting

        Per a la primera fila d’entrenament, a la primera ronda:

        @residual-worked

        El primer arbre posa aquesta fila en una fulla amb un residu mitjà igual a { $step }, així que:

        @round-worked

        Se’n diu **boosting del gradient** perquè el residu és la direcció de descens de l’error quadràtic. Amb el gradient negatiu de la pèrdua logarítmica al seu lloc, el mateix bucle classifica.

        @gradient

section-rounds = Ronda a ronda
    .question = Com es forma una corba sumant arbres de profunditat { $depth }?
    .text = Cap arbre no intenta ajustar les dades. Cadascun ajusta només el que la suma dels anteriors ha deixat sense explicar.
chart-boosting = El primer gràfic mostra els residus abans d’aquesta ronda i l’arbre que s’hi ajusta. El segon, la suma després d’afegir-hi aquest arbre multiplicat per { $rate }. Quan als residus ja no queda cap patró, els arbres següents només poden ajustar soroll.
    .tree = L’arbre de la ronda { $at }
    .total = La suma fins a la ronda { $at }
    .x = { x-axis }
    .slider = Ronda
    .frame = L’RMSE d’entrenament és { $training } i el de validació, { $validation }.

section-stopping = Quan cal aturar-se
    .question = Sempre és millor tenir més arbres?
    .text =
        En el bagging no fan cap mal, perquè una mitjana només es va estabilitzant. En el boosting, cada arbre fa el model més flexible. Per això vigilem l’error de validació i conservem les rondes fins al punt més baix. És l’**aturada primerenca**. Aquí és la ronda { $best }, amb { $best_error }. { $overfits ->
            [yes] A la ronda { $rounds } ha pujat a { $last_error }.
           *[no] A la ronda { $rounds } val { $last_error }, així que aquesta execució amb prou feines ha començat a sobreajustar.
        }
chart-error-by-round = L’error d’entrenament del boosting no puja mai, així que no ens pot dir quan cal aturar-se.
    .title = L’error segons el nombre d’arbres
    .x = Arbres
    .y = RMSE

section-test = L’avaluació
    .question = Els nostres bucles fan el mateix que la biblioteca?
    .text = A grans trets, sí. La biblioteca treu unes altres mostres. El seu boosting agrupa cada variable en intervals per anar més de pressa, fa créixer els arbres per fulles i no per nivells, i evita les fulles massa petites. Per tant, els seus errors no coincideixen necessàriament amb els nostres. Sense `trees`, busca tota sola la millor ronda.
table-test = A les { $m } files de test
    .columns = Model | Arbres | RMSE
    .rows = Un arbre complet | El nostre bagging | Bosc d’aula | El nostre boosting | Boosting d’aula

summary =
    - Un arbre prediu la mitjana d’una fulla. La profunditat canvia biaix per variància.
    - El bagging fa la mitjana d’arbres profunds que han crescut per separat, i redueix la variància.
    - El boosting suma arbres poc profunds l’un rere l’altre, cadascun ajustat als residus, i redueix el biaix.
    - Tria el nombre de rondes del boosting amb dades de validació. Una taxa més petita necessita més rondes.

exercise-1 = Quina part de les { $n } files d’entrenament deixa fora, de mitjana, una mostra bootstrap?
    .answer = Una fila s’escapa d’una extracció amb probabilitat $1 - 1 / n$, i de totes, amb $(1 - 1 / n)^n$. És un { $left_out } %.
exercise-2 = Suposa que cada arbre ajustés exactament el residu d’una fila. Amb $ν = { $rate }$, quant en quedaria després de deu rondes?
    .answer = Cada ronda en deixa una part $1 - ν$, així que deu en deixen un { $left } %.
exercise-3 = Què prediu cadascun dels tres models per a una $x$ molt superior a la més gran del conjunt d’entrenament?
    .answer = El mateix que per a aquesta $x$ màxima. Tots els arbres l’envien a l’última fulla, així que cap no pot prolongar una tendència.
exercise-4 = Tens cent ordinadors. Quin mètode pot fer créixer tots els arbres alhora?
    .answer = El bagging, perquè els seus arbres no saben res els uns dels altres. Un arbre del boosting necessita els residus de tots els anteriors.
