introduction = Hi ha dues maneres habituals de cobrar a un model pels seus pesos. Semblen gairebé iguals, però l’una encongeix tots els pesos i l’altra descarta variables senceres. Veurem per què, i les provarem en una taula plena de columnes inútils.
objectives =
    - escriure els costos de ridge (L2) i del lasso (L1);
    - calcular a mà què fa cadascun a un pes;
    - explicar per què només el lasso dona zeros exactes;
    - llegir les trajectòries dels pesos i triar la penalització per validació creuada.

setting-noise = Nombre de columnes de soroll que s’hi afegeixen
setting-alpha = Penalització α dels casos resolts
setting-seed = Llavor del soroll i de les particions

real-features = Variables reals
noise-columns = Soroll
noise-word = soroll
no-penalty = Sense penalització
same-error = Mateix error
same-penalty = Mateixa penalització
solution = Solució
column-axis = Columna
weight-axis = Pes

section-plain = Massa columnes
    .question = Els mínims quadrats ignoren una columna inútil?
    .text =
        { $own ->
            [yes] Prediem `{ $target }` amb les { $real } variables de la teva taula.
           *[no] Tornem als pacients amb diabetis i les seves { $real } mesures.
        } Hi afegim columnes de números aleatoris, { $noise } en total, i entrenem amb { $n } files. Les variables i l’objectiu estan estandarditzats, així que tots els pesos tenen la mateixa escala i respondre sempre la mitjana dona un RMSE proper a 1. El mètode de mínims quadrats minimitza:

        @error

        El terme de la primera fila és:

        @error-worked

        L’RMSE és { $training_error } a les files d’entrenament i { $test_error } a les altres { $m }.
chart-weights = Una columna de soroll mereix un pes nul. Els mínims quadrats li donen el que convingui a aquestes files concretes.
    .title = Els pesos per mínims quadrats
    .x = { column-axis }
    .y = { weight-axis }

section-penalties = Dues penalitzacions
    .question = Com cobrem per un pes?
    .text =
        Pel quadrat, com fa **ridge** (penalització **L2**):

        @ridge

        O pel valor absolut, com fa el **lasso** (penalització **L1**):

        @lasso

        En tots dos, $α$ fixa la intensitat. Els mínims quadrats han donat a la variable més forta el pes $w = { $w }$. Els seus dos preus, abans de multiplicar-los per $α$, són:

        @penalties-worked
chart-penalties = Mira a prop del zero. La paràbola s’aplana, i un pes petit surt gairebé de franc. La V conserva el pendent fins al final, així que l’últim tram d’un pes costa tant com qualsevol altre.
    .title = El preu d’un pes
    .x = { weight-axis }, w
    .y = Penalització

section-one = Una variable, a mà
    .question = Què fa cada penalització a un pes?
    .text =
        Amb una sola variable estandarditzada, el pes de mínims quadrats n’és la correlació amb l’objectiu, $r$. Agafem la més forta, `{ $strongest }`, i $α = { $alpha }$. Ridge divideix:

        @ridge-alone

        El lasso resta, conservant el signe, i s’atura a zero. Se’n diu aplicar un **llindar suau**:

        @lasso-alone
chart-shrinking = Ridge inclina la recta, i només val zero allà on ho val $r$. El lasso té un tram pla, en què una variable feble es queda sense pes.
    .title = El pes, amb α = { $at }
    .x = Correlació, r
    .y = { weight-axis }, w
    .slider = Penalització, α
    .frame = El lasso descarta tota variable amb $|r| ≤ { $at }$.
table-one = Les fórmules, comparades amb la biblioteca
    .columns = Penalització | A mà | aula
    .rows = Ridge | Lasso

section-two = Dues variables, en un dibuix
    .question = D’on surten els zeros?
    .text = Sigui $w_1$ el pes de la variable `{ $strongest }`, i $w_2$ el d’una de més feble, `{ $weaker }`. Els pesos amb el mateix error formen una el·lipse al voltant de la solució de mínims quadrats. Els que tenen la mateixa penalització formen una circumferència en ridge i un rombe en el lasso. En els pesos òptims, les dues figures són tangents; si no, podríem abaixar l’error sense apujar la penalització, o a l’inrevés.
chart-corners = L’el·lipse pot tocar una circumferència en qualsevol punt. Un rombe, sovint el toca en un vèrtex, i els vèrtexs són als eixos, on un pes val zero.
    .x = w₁
    .y = w₂
    .slider = Penalització, α
    .frame = Ridge dona { $ridge1 } i { $ridge2 }. El lasso dona { $lasso1 } i { $lasso2 }.

section-paths = Les trajectòries
    .question = Què els passa a tots els pesos quan creix $α$?
    .text = Una **trajectòria** segueix un pes des d’una penalització feble fins a una de forta. La mateixa $α$ no té el mateix efecte en tots dos mètodes, així que cadascun té el seu rang. A partir del valor $α = { $largest }$, el lasso no conserva cap variable.
chart-paths = Cada línia és una columna. Les de ridge s’acosten juntes a zero. Les del lasso arriben a zero l’una rere l’altra. A cada gràfic s’etiqueten els pesos més grans.
    .x = α

section-choice = Triar α
    .question = Quanta força ha de tenir la penalització?
    .text = L’error d’entrenament no ho pot dir, perquè sempre prefereix que no n’hi hagi cap. Com amb qualsevol hiperparàmetre, provem molts valors en cinc particions de les files d’entrenament.
chart-choice = A l’esquerra, el model és lliure d’ajustar el soroll. A la dreta, es limita pràcticament a respondre la mitjana. La línia de punts marca l’error de validació més baix.

section-test = L’avaluació
    .question = Quina penalització convé fer servir?
    .text =
        Depèn de la realitat. El lasso va bé amb poques variables fortes entre moltes d’inútils, i ridge, amb molts efectes petits. Aquí { $lasso_wins ->
            [yes] l’error de test del lasso és més baix que el de ridge.
           *[no] l’error de test del lasso no és més baix que el de ridge.
        } El lasso conserva { $real_kept } de { $real } variables reals i { $noise_kept } de { $noise } columnes de soroll. Pren-ne la tria com una llista de candidates, i no com a prova del que importa.
table-test = A les { $m } files de test
    .columns = Model | α | Reals amb pes | Soroll amb pes | RMSE
    .rows = { no-penalty } | Ridge | Lasso
chart-chosen-weights = Els pesos amb les penalitzacions triades. Allà on el lasso no té barra, el pes és exactament zero i aquella columna no cal ni mesurar-la. Cada gràfic té la seva escala.
    .x = { column-axis }
    .y = { weight-axis }

summary =
    - Ridge cobra pels quadrats dels pesos, i el lasso, pels valors absoluts.
    - Ridge encongeix un pes dividint-lo per un factor. El lasso li resta una quantitat, i per això pot arribar a zero.
    - Estandarditza primer, i tria $α$ per validació creuada.
    - La **xarxa elàstica** barreja les dues penalitzacions. A aula és `Lasso::l1_ratio`.

exercise-1 = Una sola variable té $r = 0,15$. Quin pes li dona cada penalització, amb $α = { $alpha }$?
    .answer = Ridge dona $0,15 / (1 + α) ≈ { $weak_ridge }$. El lasso dona $\max(0; 0,15 - α) = { $weak_lasso }$.
exercise-2 = Només amb `{ $strongest }`, quina és la $α$ més petita que anul·la el pes del lasso? I el de ridge?
    .answer = En el lasso és $|r| = { $r_size }$. En ridge no n’hi ha cap, perquè $r / (1 + α)$ només es va acostant a zero.
exercise-3 = Dues columnes són còpia l’una de l’altra i necessiten un pes total d’1. Compara les penalitzacions de donar-lo tot a una i de donar-ne la meitat a cadascuna.
    .answer = Ridge cobra 0,5 i 0,25, així que reparteix el pes. El lasso cobra 1 en tots dos casos, de manera que la seva tria entre bessones és arbitrària.
exercise-4 = No estandarditzes, i anotes una longitud en mil·límetres en lloc de metres. És més probable que el lasso la descarti, o menys?
    .answer = Menys. Ara un pes 1000 vegades més petit fa la mateixa feina, així que la variable surt 1000 vegades més barata sense dir res de nou.
