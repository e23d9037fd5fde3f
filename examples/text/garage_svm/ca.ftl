# The translation is model-written.

introduction = La mateixa pregunta que a la regressió logística, però sense probabilitats. Una màquina de vectors de suport (SVM) busca directament la frontera entre les classes i l’allunya de totes dues tant com pot.
objectives =
    - convertir una hipòtesi i un llindar en una frontera de decisió;
    - calcular el marge d’un model a partir dels pesos;
    - distingir el marge dur del marge suau, i dir quan existeix cadascun;
    - calcular la pèrdua frontissa i explicar per què només uns quants { cases } decideixen el model.

setting-lambda = Força de la penalització, λ
setting-rate = Taxa d’aprenentatge del descens, α
setting-threshold = Llindar del model logístic, al primer apartat

word-subject-to = subjecte a
boundary-line = Frontera
margin-band = Marge

section-boundary = Del llindar a la frontera
    .question = Si només volem un sí o un no, ens cal la probabilitat?
    .text =
        { $own ->
            [yes] La variable $x$ és `{ $feature1 }`, i el model s’entrena amb { $n } casos.
           *[no] Tornem a deduir de la superfície d’un habitatge, $x$, si té garatge. Entrenem amb { $n } clients sintètics, reconstruïts a partir de les files del curs original.
        } D’ara endavant escrivim la recta com a $z = wx + b$. Un model logístic canvia de resposta allà on la probabilitat travessa el llindar $t$:

        @threshold-to-z

        Això passa en un únic valor de $x$, la **frontera de decisió**. Per a $t = { $threshold }$:

        @boundary-worked

        Entre la corba i el llindar, doncs, no fan res més que un tall. Per què no el busquem directament?
chart-threshold = La frontera és on la corba es troba amb el llindar. Amb un llindar de 0,5, és el punt on $z = 0$.
    .title = Del llindar a la frontera
    .x = { area-axis }
    .y = Probabilitat de sí, h
    .slider = Llindar
    .frame = Un llindar de { $at } situa la frontera a { $cut }{ area-unit }.

section-margin = El marge
    .question = Hi pot haver molts talls igual de bons. Quin és el més segur?
    .text =
        El que deixi més espai al voltant. Una SVM posa la frontera a $z = 0$ i marca una franja de $z = -1$ a $z = 1$. La distància de la frontera a cada vora és el **marge**, $m$:

        @margin

        Per tant, un pes petit vol dir un marge ample. { $printed ->
            [yes] El model del curs original té
           *[no] El model que ajustarem té
        } $w = { $w }$ i $b = { $b }$:

        @margin-worked
chart-lecture-margin = La línia és la frontera, i la franja s’estén un marge a cada banda. A dins, el model dubta.
    .title = { $printed ->
        [yes] La frontera i el marge de l’original
       *[no] La frontera i el marge ajustats
    }
    .x = { area-axis }
    .y = { garage-heading }

section-hard = El marge dur
    .question = Fins on es pot eixamplar la franja si ningú no la pot trepitjar?
    .text =
        Escrivim cada classe com un signe, $s = 2y - 1$: 1 per al sí i −1 per al no. Aleshores $sz$ és positiu quan el model l’encerta, i val com a mínim 1 si a més el { case } queda fora de la franja. El **marge dur** (hard margin) ho exigeix a tothom:

        @hard-margin

        { $left_out ->
            [0] Aquests { cases } es poden separar amb un tall, així que el marge dur existeix.
            [one] Les nostres classes se superposen, de manera que no hi ha $w$ i $b$ que ho compleixin i aula es nega a ajustar. Per veure un marge dur, traiem l’únic { case } que cau al costat de l’altra classe.
           *[other] Les nostres classes se superposen, de manera que no hi ha $w$ i $b$ que ho compleixin i aula es nega a ajustar. Per veure un marge dur, traiem { $left_out } { cases } que cauen al costat de l’altra classe.
        } Llavors la franja s’eixampla fins que toca totes dues classes:

        @hard-worked
chart-hard-margin = Els { cases } de les dues vores són els **vectors de suport**. Només ells aguanten la frontera: si se’n mou una mica qualsevol altre, no canvia res.
    .title = La franja buida més ampla
    .x = { area-axis }
    .y = { garage-heading }

section-hinge = La funció frontissa
    .question = I si les classes se superposen?
    .text =
        Llavors deixem que els { cases } entrin a la franja, i fins i tot que travessin la frontera, però pagant. És el **marge suau** (soft margin). El preu és la **pèrdua frontissa** (hinge loss): el que li falta a $sz$ per arribar a 1.

        @hinge

        El { case } { $row } té $x = { $x }$ i $s = { $sign }$:

        @hinge-worked
chart-losses = Els encerts queden a la dreta del 0. La frontissa i la logística són dues substitutes convexes de la pèrdua 0-1. Però la frontissa val exactament zero més enllà del marge, així que els { cases } que hi ha allà no hi influeixen.
    .title = Tres pèrdues
    .x = Valor de decisió amb signe, sz
    .y = Pèrdua, L
    .hinge = Frontissa
    .logistic = Logística

section-soft = El marge suau
    .question = Un marge ample o pocs intrusos?
    .text =
        El cost posa totes dues coses a la balança. La pèrdua frontissa mitjana vol la franja buida. La penalització vol un $w$ petit i, per tant, una franja ampla. L’equilibri el fixa $λ$:

        @soft-cost
chart-soft-margin = Augmentar λ mai no estreny el marge ni redueix la pèrdua mitjana. Si la franja desborda el gràfic, tots els { cases } hi són a dins.
    .title = El marge suau amb λ = { $at }
    .x = { area-axis }
    .y = { garage-heading }
    .slider = Penalització, λ
    .frame = La frontera és a { $soft_boundary }{ area-unit }, el marge fa { $soft_margin }{ area-unit } i la pèrdua frontissa mitjana val { $soft_loss }.

section-descent = Baixar per la frontissa
    .question = Es pot baixar per un cost que té cantonades?
    .text =
        Sí. La frontissa té pendent −1 a una banda de la cantonada i 0 a l’altra, i a la cantonada mateixa serveix qualsevol dels dos. D’això se’n diu **subgradient**. A les sumes només hi entren els { cases } amb $sz < 1$:

        @subgradient

        { $pushes ->
            [yes] Amb el model d’abans, el { case } { $row } té pèrdua, així que n’és un.
           *[no] Amb el model d’abans, el { case } { $row } no té pèrdua, així que no hi aporta res.
        } Amb una taxa fixa, el descens saltaria sense parar d’una banda a l’altra de les cantonades, i per això aula la redueix a la meitat cada cop que el cost s’estanca. { $converged ->
            [yes] Després de { $steps } passos arriba al mateix cost que el mètode exacte.
           *[no] Després de { $steps } passos encara no arriba al cost del mètode exacte. Prova un altre `--rate`.
        }
chart-descent = El cost frontissa és convex, com l’entropia creuada, però fa plecs allà on un { case } entra a la franja o en surt.
    .title = El descens sobre les corbes de nivell del cost
    .x = Terme independent, b
    .y = Pes, w
table-solvers = El model segons cada mètode
    .columns =
        Magnitud | { $printed ->
            [yes] Original |
           *[no] {""}
        } Descens | Exacte
    .rows = Pes, w | Terme b | Frontera | Marge | Cost, J

section-test = L’avaluació
    .question = Com funciona un sol tall amb { cases } nous?
    .text =
        Per predir ja no cal el marge. Responem que sí quan $z ≥ 0$, que aquí equival a { $rises ->
            [yes] $x ≥ { $boundary }$.
           *[no] $x ≤ { $boundary }$.
        } { $printed ->
            [yes] És la frontera del curs original, per poder seguir els recomptes a les diapositives.
           *[no] És la frontera ajustada.
        }
table-predictions = Els cinc primers { cases } de test (1 és sí)
    .columns = { case-heading } | { area-axis } | { garage-heading }, y | Predit, ŷ

section-rates = Les mètriques
    .question = Cap a quina mena d’error es decanta aquesta frontera?
    .text = Compara la sensibilitat, que és la proporció de positius detectats, amb l’especificitat, que és la de negatius ben descartats. En desplaçar la frontera, l’una puja a costa de l’altra.
rates = @seven-rates

summary =
    - Una hipòtesi i un llindar equivalen a una frontera de decisió. L’SVM la busca directament.
    - El marge és $1 / |w|$, així que eixamplar-lo és reduir el pes.
    - El marge dur només existeix si les classes es poden separar sense errors. El suau existeix sempre.
    - La pèrdua frontissa és zero més enllà del marge, de manera que només els vectors de suport donen forma al model.
    - En { $n_test } { cases } nous, la taxa d’encerts d’aquesta frontera és { $accuracy }.

exercise-1 = Duplica alhora $w = { $w }$ i $b = { $b }$. Què li passa a la frontera? I al marge?
    .answer = La frontera, $-b / w$, continua a { $boundary }{ area-unit }. El marge, $1 / |w|$, es redueix a la meitat: de { $margin } a { $half_margin }{ area-unit }.
exercise-2 = Tres { cases } positius tenen $z = 2$, $z = 0,5$ i $z = -1$. Quins estan ben classificats i quina pèrdua frontissa té cadascun?
    .answer = Els dos primers estan bé. Les pèrdues són 0; { $hinge_at_half } i { $hinge_at_minus_one }. El segon paga tot i ser un encert, perquè és dins del marge.
exercise-3 = Treu de l’entrenament el { case } amb $z = 2$, mantenint $λ = 0$. Es mou l’SVM? Es mouria un model logístic?
    .answer = La solució de l’SVM continua sent un mínim, perquè aquest { case } no aporta res ni al cost ni al gradient. La seva pèrdua logística és { $logistic_at_two }, petita però no nul·la, així que el model logístic es mouria una mica.
exercise-4 = Al gràfic del marge dur, els dos vectors de suport són a { $hard_low } i { $hard_high }{ area-unit }. Troba la frontera sense entrenar res.
    .answer = La franja més ampla té la frontera just a mig camí, a { $hard_boundary }{ area-unit }.

correction-1 = El seu model no és el mínim del seu propi cost. Costa { $printed_cost }, i el mínim és { $least_cost }. Per això les taules mostren dos models: el de l’original i l’ajustat. El de l’original es construeix amb la frontera i el marge impresos, perquè els pesos estan tan arrodonits que farien canviar de banda dos clients.
correction-2 = Trunca a quatre decimals el valor predictiu negatiu i l’F1. Arrodonits, són { $npv } i { $f1 }.
