# The translation is model-written.

introduction = Un model pot fallar de dues maneres oposades: ser massa rígid per seguir el patró, o tan flexible que segueix el soroll. Els remeis també són oposats, així que cal saber quin dels dos mals tenim. Amb dos números n’hi ha prou per esbrinar-ho.
objectives =
    - fixar una referència de l’error que es pot assolir;
    - distingir el biaix de la variància amb els errors d’entrenament i de validació;
    - triar el grau i la penalització per validació creuada;
    - llegir una corba d’aprenentatge i escollir el remei adequat.

setting-rows = Nombre de files de la mostra
setting-noise = Desviació estàndard del soroll sintètic
setting-degree = Grau del polinomi més flexible
setting-seed = Llavor de la mostra sintètica

x-axis = { $own ->
        [yes] { $feature1 }
       *[no] x
    }
y-axis = { $own ->
        [yes] { $target }
       *[no] y
    }
degree-title = Grau { $at }
legend-rows = Files
legend-fit = Ajust
legend-truth = Corba real
legend-training = Entrenament
legend-validation = Validació
legend-reference = Referència
legend-baseline = Sempre la mitjana
verdict-good = bon ajust
verdict-bias = biaix alt
verdict-variance = variància alta
verdict-both = tots dos
word-bias = biaix
word-variance = variància
word-training = entr
word-validation = val
word-reference = ref

section-reference = Una referència per a l’error
    .question = Un error de 3 és bo o dolent?
    .text =
        No es pot dir sense saber què es pot aconseguir. Se solen fer servir tres vares de mesurar:

        - Una **estratègia trivial** (baseline), com ara respondre sempre la mitjana. Només diu si un model serveix d’alguna cosa.
        - El que aconsegueixen les persones en la mateixa tasca.
        - El millor model que ja hi hagi.

        Les dues últimes estimen la **referència**: l’error que queda per bo que sigui el model, perquè les dades tenen soroll.

        { $own ->
            [yes] Prediem `{ $target }` a partir de `{ $feature1 }`, amb una mostra de { $n } files. Com que no coneixem el soroll, la referència serà l’error de validació més petit de tots els graus amb la taula sencera: { $reference }.
           *[no] Les nostres { $n } files són sintètiques: una corba cúbica més soroll. Per una vegada, doncs, coneixem la referència exacta. És la desviació estàndard del soroll, { $reference }.
        } L’error de l’estratègia trivial és { $baseline }.

section-fits = Tres ajustos
    .question = Quanta flexibilitat ha de tenir un model?
    .text =
        El **grau** $d$ d’un polinomi fixa quant es pot doblegar:

        @polynomial

        En mesurem l’error en $m$ files amb l’arrel de l’error quadràtic mitjà:

        @rmse

        Per a la recta, el terme de la primera fila és el de sota, i entre totes donen un RMSE de { $line_rmse }.

        @square-worked
chart-three-fits = Les mateixes { $n } files en tots tres casos. Un model massa rígid per seguir el patró té molt de **biaix**: hi ha subajustament. Un que segueix el soroll té molta **variància**: hi ha sobreajustament, i amb una altra mostra prendria una forma ben diferent. Allà on una corba surt del gràfic, prediu valors molt allunyats de les dades.
    .x = { x-axis }
    .y = { y-axis }

section-degree = Triar el grau
    .question = Per què no ens quedem el grau amb menys error d’entrenament?
    .text =
        Perquè sempre és el més alt. Cada grau conté l’anterior, així que només pot ajustar millor les mateixes files. Ens cal l’error en files que l’ajust no hagi vist, l’**error de validació**, que obtenim amb cinc particions. Aquí el mínim és al grau { $best_degree } i val { $best_error }. { $best_is_highest ->
            [yes] És el grau més alt que hem provat, així que aquesta mostra encara no deixa veure sobreajustament.
           *[no] Els graus superiors ajusten millor les files d’entrenament i pitjor les noves.
        }
chart-fit-by-degree = La corba s’ajusta amb totes les files. Els dos errors són mitjanes de les cinc particions.
    .title = { degree-title }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Grau
    .frame = L’RMSE d’entrenament és { $training } i el de validació, { $validation }.
chart-error-by-degree = L’error d’entrenament només baixa. El que el separa del de validació és allò que el model s’ha après de memòria.
    .title = L’error segons el grau
    .x = Grau
    .y = RMSE

section-diagnosis = El diagnòstic
    .question = Quin dels dos mals té un model?
    .text =
        Es fan dues restes d’errors, $E$. Primer es mira quant s’allunya de la referència el d’entrenament, i després quant s’allunya d’aquest el de validació:

        @gaps
table-symptoms = Com es llegeixen les dues diferències
    .columns = Entrenament respecte de la referència | Validació respecte de l’entrenament | Diagnòstic
    .cells =
        semblant | semblant | bon ajust
        molt més alt | semblant | biaix alt
        semblant o més baix | molt més alt | variància alta
        molt més alt | molt més alt | tots dos
table-diagnoses = Els nostres tres polinomis, amb una referència de { $reference }
    .columns = Grau | Entrenament | Validació | Biaix | Variància | Veredicte
diagnosis = Un biaix negatiu indica que el model se cenyeix a les seves pròpies files més del que cap model es pot cenyir a files noves. Aquí una diferència es considera alta si supera un terç de la referència. És una regla pràctica: `Diagnosis`, a aula, mira també si es podria explicar pel que varien les particions.

section-penalty = La regularització
    .question = Podem conservar un model flexible i, tot i així, calmar-lo?
    .text =
        Les corbes desbocades necessiten pesos enormes. Així doncs, mantenim el grau { $degree } i cobrem per la mida dels pesos:

        @ridge

        Si $λ$ es queda curta, el model pot sobreajustar igual que abans. Si ens passem, s’aplana fins a ser una constant i subajusta. Aquí l’error de validació és mínim amb $λ = { $best_lambda }$, i val { $best_lambda_error }. El millor valor depèn de les dades i de com s’escrigui el cost.
chart-fit-by-lambda = El grau és el mateix a totes les posicions del control. Només canvia la penalització.
    .title = Grau { $degree }, amb λ = { $at }
    .x = { x-axis }
    .y = { y-axis }
    .slider = Penalització, λ
    .frame = L’RMSE d’entrenament és { $training } i el de validació, { $validation }.
chart-error-by-lambda = És el gràfic dels graus vist en un mirall: ara els models flexibles són a l’esquerra. L’error d’entrenament no fa més que créixer amb λ.
    .title = L’error segons λ
    .x = λ
    .y = RMSE

section-weights = Què fa la penalització
    .question = Què els passa als pesos quan creix $λ$?
chart-weights-by-lambda = Cada línia és el pes d’una potència estandarditzada. Les potències altes s’assemblen entre elles, de manera que amb poca penalització poden prendre pesos que es compensen en part. Quan λ creix, tots acaben a prop de zero.
    .title = Els pesos segons λ
    .x = λ
    .y = Pes
    .higher = Potències superiors

section-learning-curves = Les corbes d’aprenentatge
    .question = Surt a compte recollir més files?
    .text =
        Una **corba d’aprenentatge** segueix tots dos errors mentre creix el conjunt d’entrenament, aquí de { $fewest } a { $most } files. Si les dues corbes s’ajunten molt per sobre de la referència, el problema és de biaix i més files no les faran baixar. Si continuen molt separades, és de variància, i més files les aniran acostant.
chart-learning-curves = Amb grau 1, la distància entre les corbes passa de { $stiff_first_gap } a { $stiff_last_gap }, i l’error de validació acaba a { $stiff_end }. Amb grau { $degree }, passa de { $supple_first_gap } a { $supple_last_gap }, i l’error acaba a { $supple_end }. La referència és { $reference }. Cada plafó té la seva escala vertical.
    .x = Files d’entrenament
    .y = RMSE

section-remedies = Què hi podem fer
    .question = El model no fa el pes. Què provem primer?
table-remedies = Cada remei tracta un sol mal
    .columns = Remei | Tracta | Per què
    .cells =
        Afegir variables | biaix alt | El model té més en què basar-se
        Apujar el grau | biaix alt | La corba es pot doblegar més
        Abaixar λ | biaix alt | Els pesos queden més lliures
        Aconseguir més files | variància alta | El soroll es compensa
        Treure variables | variància alta | Hi ha menys coses per memoritzar
        Apujar λ | variància alta | La corba és més suau
remedies = Diagnostica primer, perquè gairebé tots els remeis d’un mal agreugen l’altre. Tenir més files no fa mai cap mal, però contra el biaix és una despesa inútil. Llençar files no en cura cap dels dos.

summary =
    - Un error es jutja respecte de la referència. L’estratègia trivial només és una comprovació mínima.
    - Un error d’entrenament molt superior a la referència és biaix. Un error de validació molt superior al d’entrenament és variància.
    - Tant el grau com $λ$ canvien un mal per l’altre. Es trien amb l’error de validació.
    - Més files curen la variància, però no fan res contra el biaix.

exercise-1 = Les persones transcriuen uns enregistraments amb un 10 % d’error. Un model té un 11 % en entrenament i un 19 % en validació. Què li passa i què provaries?
    .answer = El biaix és d’1 punt i la variància, de 8. Sobreajusta: aconsegueix més enregistraments o regularitza més.
exercise-2 = Un altre model té un 18 % en entrenament i un 19 % en validació. Una companya t’ofereix deu vegades més dades. Serviran?
    .answer = Ben poc. El biaix és de 8 punts i la variància, d’1, així que amb més dades es guanya com a molt un punt. Cal un model més flexible o variables millors.
exercise-3 = La nostra millor penalització ha estat $λ = { $best_lambda }$, amb { $n_train } files d’entrenament a cada partició. El ridge de scikit-learn suma els errors al quadrat en lloc de fer-ne la mitjana. Quant val la seva $α$?
    .answer = En multiplicar tot el cost per $m$ queda $α = mλ = { $alpha }$.
exercise-4 = Quin és el grau més baix que pot passar exactament per { $n_train } files amb $x$ diferents? Què et diria el seu error d’entrenament?
    .answer = Necessita tants paràmetres com files, i un és el terme independent, així que el grau és { $n_train } − 1. L’error d’entrenament és 0 amb qualssevol dades, fins i tot amb pur soroll, de manera que no diu res.
