# The translation is model-written.

introduction = Fins ara, cada fila venia amb la resposta correcta. Sense resposta encara podem buscar estructura: grups de files que s’assemblen i direccions en què les files es diferencien més. És l’aprenentatge no supervisat.
objectives =
    - seguir els dos passos de k-mitjanes i dir què minimitzen;
    - triar un nombre de segments, i posar-lo en dubte;
    - llegir un component principal com una suma ponderada de les variables;
    - decidir quants components cal conservar.

setting-segments = Nombre de segments, k
setting-variance = Percentatge de la variància que es conserva

section-k-means = Segmentació amb k-mitjanes
    .question = Podem repartir { $n } { cases } en uns quants tipus sense que ningú ens digui quins?
    .text =
        { $own ->
            [yes] Prenem les dues primeres variables de la taula, `{ $feature1 }` i `{ $feature2 }`, i amaguem la variable objectiu.
           *[no] Les diapositives anuncien aquest capítol i el següent sense donar-ne exemples, així que tornem als clients sintètics i amaguem qui té vehicle.
        } **K-mitjanes** col·loca $k$ **centres** i repeteix dos passos fins que no es mou res:

        - assignar cada { case } al centre més proper;
        - portar cada centre a la mitjana dels seus { cases }.

        Cap dels dos no pot augmentar la **inèrcia**, que és la suma de les distàncies al quadrat de cada { case } al seu centre:

        @inertia

        Amb $k = { $segments }$, la fila { $row } cau al segment { $segment } i aporta a aquesta suma:

        @inertia-worked

        { $similar ->
            [yes] Les dues variables tenen una dispersió semblant, així que no les escalem.
           *[no] Aquestes dues variables tenen dispersions molt diferents, de manera que la més dispersa decideix els segments gairebé tota sola. Escala-les abans si vols que comptin totes dues.
        }
chart-segments = Cada tipus de marca és un segment, i cada estrella, el seu centre. K-mitjanes sempre torna tants segments com se li demanen, tant si hi ha buits a les dades com si no.
    .title = { $at } segments
    .x = { income-axis }
    .y = { age-axis }
    .centres = Centres
    .slider = Segments, k
    .frame = La inèrcia és { $inertia }.

section-profiles = Com són els segments
    .question = Serveix de res, un segment?
    .text = El centre en descriu el membre típic. Una manera de comprovar-ho és mirar alguna cosa que k-mitjanes no hagi vist, com l’última columna d’aquesta taula. Com més variï d’un segment a l’altre, més ens diuen els segments.
table-segments = Els { $segments } segments
    .columns =
        Segment | Mida | { income-axis } | { age-axis } | { $own ->
            [yes] Positius (%)
           *[no] Amb vehicle (%)
        }

section-elbow = Quants segments?
    .question = Per què no ens quedem la $k$ amb menys inèrcia?
    .text = Perquè seria un centre per a cada { case }. Amb més centres sempre es pot ser més a prop. El que es busca és un **colze**: una $k$ a partir de la qual la millora es fa petita de cop.
chart-inertia =
    { $own ->
        [yes] Un angle marcat apuntaria a grups reals. Una corba suau indica que els segments només són una comoditat.
       *[no] La corba es doblega amb suavitat, sense cap colze marcat. Aquests clients s’han generat com un sol núvol, així que els segments són una comoditat i no pas una descoberta.
    }
    .title = La inèrcia segons k
    .x = Segments, k
    .y = Inèrcia

section-components = Els components principals
    .question = Com podem veure { $d } mesures en un gràfic pla?
    .text =
        { $own ->
            [yes] Ara prenem totes les variables numèriques de la taula.
           *[no] Ara fem servir dades reals: { $d } mesures de les cèl·lules de tumors de mama.
        } Estandarditzem cadascuna i en diem $u$. Un **component principal** n’és una suma ponderada:

        @component

        El primer duu els pesos $v$ amb què $t$ varia més d’una fila a l’altra. El segon fa el mateix en perpendicular al primer, i així successivament. A la fila { $pca_row }, el primer component val:

        { $more_terms ->
            [yes] @component-of-many
           *[no] @component-of-two
        }
chart-first-two-components = Els components s’han calculat sense la classe, que només serveix per marcar els punts. Allà on els dos tipus se separen, allò que més varia a les dades és també el que els distingeix.
    .title = Els dos primers components
    .x = Component 1 ({ $percent1 } % de la variància)
    .y = Component 2 ({ $percent2 } %)

section-variance = Quants components?
    .question = Quant hi perdem, si només ens en quedem uns quants?
    .text =
        Cada variable estandarditzada té variància 1, així que entre totes sumen $d = { $d }$. Els components es reparteixen aquest total. La **variància explicada** pel primer és:

        @explained-share

        Per conservar un { $variance } % de la variància { $needed ->
            [one] n’hi ha prou amb el primer component.
           *[other] calen els primers { $needed } components.
        }
chart-explained-variance = Cada barra és la part d’un component, i cap no supera l’anterior. La línia les va sumant.
    .title = Variància explicada
    .x = Component
    .y = Part de la variància (%)
    .each = Cada component
    .total = Acumulada
    .wanted = { $variance } %
table-variance = Els primers components
    .columns = Component | Explicada (%) | Acumulada (%)

summary =
    - K-mitjanes alterna entre assignar files i moure centres, i així redueix la inèrcia.
    - Sempre troba segments. La prova que importen és un colze, o que difereixin en alguna cosa que el mètode no ha vist.
    - Els components principals són direccions perpendiculars, ordenades per la variància.
    - Tots dos mètodes depenen de l’escala de les variables, i cap no mira una variable objectiu.

exercise-1 = Amb un centre, la inèrcia és { $inertia_of_one }, i amb { $segments }, { $inertia }. On és el centre únic i quina part de la inèrcia eliminen els segments?
    .answer = És a la mitjana de tots els { cases }. Els segments n’eliminen 1 − { $inertia } / { $inertia_of_one }, és a dir, un { $explained } %.
exercise-2 = Quina part de la variància falta al gràfic dels dos primers components?
    .answer = 100 − { $percent1 } − { $percent2 } = { $lost } %.
exercise-3 = Quants components conserven com a mínim el 80 % de la variància?
    .answer = { $needed_for_80 }, amb un acumulat d’un { $total_for_80 } %.
exercise-4 = Multipliques la primera variable per 1000 i repeteixes k-mitjanes sense escalar. Com queden els segments?
    .answer = Les diferències al quadrat d’aquesta variable es multipliquen per un milió. Si abans les dispersions eren semblants, l’altra deixa de comptar i els segments es converteixen en franges verticals.
