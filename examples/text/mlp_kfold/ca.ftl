introduction = La validació creuada serveix per a qualsevol model. Aquí n’escrivim el bucle per a una xarxa neuronal petita, on és fàcil equivocar-se en una cosa: cada partició necessita una xarxa nova.
objectives =
    - descriure una xarxa amb una capa oculta, i la seva pèrdua;
    - distingir una època d’un lot;
    - escriure el bucle de K particions sense que s’esmunyi res de l’una a l’altra;
    - donar un resultat amb la seva dispersió.

setting-folds = Nombre de particions, K
setting-hidden = Nombre de neurones ocultes
setting-epochs = Nombre de passades per les files d’entrenament
setting-rate = Taxa d’aprenentatge d’Adam, α
setting-seed = Llavor de les particions; la de cada xarxa és aquesta més el número de la seva partició

case = { $own ->
        [yes] cas
       *[no] tumor
    }
cases = { $own ->
        [yes] casos
       *[no] tumors
    }
fold = Partició
mean = Mitjana
sd = Desviació estàndard
first-validation = Validació de la partició 1

section-network = La xarxa
    .question = Què és el que posarem a prova?
    .text =
        { $own ->
            [yes] La taula té { $n } casos de { $classes } classes.
           *[no] Les dades són { $n } tumors de mama de Wisconsin, benignes o malignes.
        } Un **perceptró multicapa** rep les variables escalades $x$ d’un { case }; aquí n’hi ha { $features }. La **capa oculta** en calcula { $hidden } { $hidden ->
            [one] suma ponderada
           *[other] sumes ponderades
        } i posa a zero el que surti negatiu, una regla anomenada ReLU. Una segona capa dona a cada classe una puntuació $z_k$, i la funció **softmax** les converteix en probabilitats:

        @network

        En total hi ha { $weights } pesos per aprendre. S’entrenen amb l’**entropia creuada**: menys el logaritme de $p_y$, la probabilitat donada a la classe real. Per al { case } de validació que més li costa a la nostra primera xarxa:

        @loss
chart-true-class = Un { case } situat a la dreta és un que la xarxa encerta amb seguretat. Com més a l’esquerra, més gran és la pèrdua.
    .title = El que la primera xarxa dona a la classe real
    .x = Probabilitat de la classe real
    .y = Part dels { cases } (%)

section-loop = Una xarxa nova a cada partició
    .question = Per què no continuem entrenant la mateixa?
    .text =
        Perquè se’n recordaria. Les files que validen la partició 2 són d’entrenament a la 1, així que una xarxa reaprofitada s’examinaria del que ja ha estudiat. Per això cada partició parteix de pesos aleatoris nous i ajusta el seu propi escalador.

        L’entrenament recorre les files en **lots** de fins a { $batch }, i una passada sencera és una **època**. Després de cada lot, el mètode **Adam** mou cada pes en contra de $\hat g$, una mitjana mòbil del seu gradient. Divideix per l’arrel de $\hat v$, una mitjana mòbil del gradient al quadrat, perquè tots els pesos avancin a un ritme semblant:

        @update

        A la primera partició, amb $α = { $rate }$, la pèrdua és { $first_loss } a la primera època i { $last_loss } a l’última.
chart-loss-by-epoch = Una línia per xarxa. Cap no comença on ho ha deixat una altra. És la pèrdua a les files d’entrenament: diu si l’entrenament funciona, no com li anirà a la xarxa amb { cases } nous.
    .title = Pèrdua d’entrenament per època
    .x = Època
    .y = Entropia creuada

section-estimate = L’estimació
    .question = Així doncs, com és de bona aquesta mena de xarxa?
    .text =
        Cada xarxa classifica la partició que no ha vist. La primera encerta { $right } dels seus { $m } { cases }. Donem la taxa d’encerts mitjana de totes { $folds } i la desviació estàndard:

        @accuracy

        Això descriu la recepta, no una xarxa concreta. Per fer-la servir, entrena’n una més amb totes les files.
chart-accuracy-by-fold = Un sol { case } mou la taxa d’encerts d’una partició prop de { $one_case }, així que els salts petits diuen poca cosa.
table-folds = Taxa d’encerts a la validació de cada partició
    .columns = Partició | Llavor de la xarxa | Taxa d’encerts

summary =
    - Tot el que aprèn, també l’escalador, comença de zero a cada partició.
    - Que baixi la pèrdua d’entrenament no prova res sobre files noves.
    - Dona la mitjana amb la dispersió: aquí, { $mean } ± { $sd }.
    - K particions costen K entrenaments. Quan un de sol dura dies, el més normal és conformar-se amb un únic conjunt de validació.

exercise-1 = La primera xarxa s’entrena amb { $n_train } files, en lots de { $batch }, durant { $epochs } èpoques. Quantes vegades se n’actualitzen els pesos?
    .answer = Si dividim { $n_train } entre { $batch } i arrodonim cap amunt, surt { $batches } per època. En total, { $updates } actualitzacions.
exercise-2 = Comprova que la xarxa té { $weights } pesos.
    .answer = Cada neurona oculta té un pes per variable i un terme independent, i cada classe, un pes per neurona oculta i un altre terme independent: ({ $features } + 1) × { $hidden } + ({ $hidden } + 1) × { $classes } = { $weights }.
exercise-3 = Quina pèrdua té una xarxa que dona la mateixa probabilitat a les { $classes } classes?
    .answer = És $-\ln(1 / { $classes }) = { $even_loss }$. Una pèrdua propera a aquest valor indica que encara s’ha après poc.
exercise-4 = Un company informa només de la millor partició, { $best }. Quin mal hi ha?
    .answer = El millor de { $folds } resultats sol ser també el més afortunat. S’ha triat mirant les files de validació, així que ja no estima res. La xifra justa és la mitjana, { $mean }.
