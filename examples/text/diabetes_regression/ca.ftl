introduction = Una regressió prediu un número, i gairebé sempre es desvia una mica. Quant? Fins a quin punt és fiable aquesta xifra? És un bon resultat? Ho respondrem amb la validació creuada i tres mètriques.
objectives =
    - estimar un error per validació creuada i dir quant varia;
    - calcular el MAE i l’RMSE, i interpretar la distància que els separa;
    - explicar l’R² com una comparació amb la mitjana;
    - justificar per què l’R² es mesura amb dades noves.

setting-folds = Nombre de particions, K
setting-test = Proporció de files reservades per al test
setting-seed = Llavor amb què es barregen les files

cases = { $own ->
        [yes] casos
       *[no] pacients
    }
mean = Mitjana
sd = Desviació estàndard
training = Entrenament
test = Test
the-mean = Sempre la mitjana

section-data = Les dades i el model
    .question = { $own ->
            [yes] Les altres columnes prediuen bé l’objectiu?
           *[no] Quant haurà avançat la diabetis d’un pacient d’aquí a un any?
        }
    .text =
        { $own ->
            [yes] L’objectiu $y$ és `{ $target }`, i hi ha { $n } casos.
           *[no] Efron, Hastie, Johnstone i Tibshirani (2004) van publicar mesures de { $n } pacients, com ara l’edat, la massa corporal i la pressió. L’objectiu $y$ és un índex de progressió de la malaltia un any després.
        } El model és una regressió lineal sobre les $d = { $features }$ variables escalades. La seva predicció és:

        @model

        Abans de res, apartem { $m } { cases } per al test. Els altres { $n_train } són per entrenar.
table-target = El rang de l’objectiu, que dona l’escala dels errors
    .columns = Mínim | Mitjana | Màxim

section-folds = La validació creuada
    .question = Com podem mesurar l’error sense gastar el test?
    .text = Podríem reservar uns quants { cases } d’entrenament per validar, però potser ens tocarien els fàcils, o els difícils. A la **validació creuada** (K-fold) a tothom li arriba el torn. Talla el conjunt d’entrenament en $K$ **particions**. Aparta’n una, entrena amb la resta i mesura l’error a l’apartada. Repeteix-ho amb cadascuna.
chart-folds = Cada franja és un entrenament diferent. Les files s’han barrejat, i per això les de validació surten escampades. Ressegueix qualsevol vertical: cada fila s’aparta exactament un cop.
    .title = Validació creuada amb K = { $at }
    .x = Files d’entrenament
    .slider = Particions, K
    .frame = El primer model s’entrena amb { $fold_train } { cases } i es valida amb { $fold_validation }. L’error mitjà dels { $at } models és { $mean_at }.

section-fold-errors = La mitjana i la dispersió
    .question = Quanta sort hi ha en una sola divisió?
    .text =
        De cada partició en surt un error $E_k$. Aquí és l’RMSE, una mida típica de l’error que definim a l’apartat següent. En donem la mitjana i la desviació estàndard $s$:

        @fold-mean

        Una sola divisió ens hauria pogut dir qualsevol cosa entre { $fold_least } i { $fold_most }. La mitjana balla menys, i costa { $folds } entrenaments en lloc d’un. El més corrent són cinc o deu particions. Si hi ha classes, convé **estratificar-les**, perquè totes en tinguin la mateixa barreja.
chart-error-by-fold = El mètode és el mateix a tots els punts. Només canvien les files, així que la dispersió és l’atzar de la divisió.
table-folds = L’error de cada partició
    .columns = Partició | RMSE

section-errors = MAE i RMSE
    .question = Quant se sol desviar una predicció?
    .text =
        Passem als $m = { $m }$ { cases } de test. Cadascun té un **residu**, $y - ŷ$. N’hi ha de positius i de negatius, i en una mitjana tal qual es compensarien. L’**error absolut mitjà** els treu el signe:

        @mae

        L’**error quadràtic mitjà** els eleva al quadrat. Això també eleva les unitats, i per recuperar-les en traiem l’arrel:

        @rmse
table-errors = Els primers { cases } de test
    .columns = Real, y | Predit, ŷ | Error absolut | Error al quadrat
errors-worked =
    Suma les dues últimes columnes per a tots { $m }:

    @errors-worked
chart-residuals = Cada punt és un residu. Un model sa deixa una banda horitzontal al voltant del zero. Una corba demanaria un model no lineal, i un embut indicaria que unes prediccions són menys segures que d’altres.

section-outlier = L’efecte d’una mala predicció
    .question = Per què calen dues mètriques per a la mateixa cosa?
    .text =
        Perquè el quadrat dona més pes als errors grossos. L’RMSE no és mai més petit que el MAE, i només l’iguala si tots els errors fan la mateixa mida. El quocient serveix, doncs, de llum d’avís:

        @ratio

        Uns errors en forma de campana donen prop d’1,25. { $has_outliers ->
            [yes] El nostre és força més alt: manen uns pocs errors grossos, i convé revisar aquestes files.
           *[no] El nostre no se n’allunya gaire per sobre, així que no mana un grapat d’errors enormes.
        } Per veure com s’encén el llum, espatllem una predicció expressament.
chart-outlier = Només canvia una de les { $m } prediccions. A mesura que el seu error creix, l’RMSE es desenganxa del MAE.
    .title = Amb un error de { $outlier }
    .y = Error
    .slider = Aquest error, en vegades el MAE
    .frame = El MAE és { $mae_at }, i l’RMSE, { $rmse_at }.

section-r2 = R², el coeficient de determinació
    .question = Un error de { $rmse } és molt o poc?
    .text =
        Depèn de quant variï l’objectiu. L’**R²** compara els errors al quadrat del model amb els d’oblidar les variables i respondre sempre la mitjana, $ȳ = { $test_mean }$:

        @r2

        No té unitats. Un model perfecte treu 1, la mitjana treu 0, i el que ho faci pitjor dona negatiu. { $explains ->
            [yes] Aquest model explica un { $r2_percent } % de la variació del test.
           *[no] Aquest model no explica gens la variació del test.
        }
chart-predicted-against-actual = Un model perfecte posaria tots els punts a la diagonal discontínua, i la mitjana, a la línia de punts. L’R² diu quina part de l’error quadràtic d’aquesta línia ha eliminat el model.

section-baseline = Les mètriques, juntes
    .question = El model millora el fet de no saber res?
    .text = Un model de **referència** respon sempre la mitjana de l’entrenament. El seu MAE és { $baseline_mae }, i el del nostre, { $mae }. { $beats_baseline ->
            [yes] Així doncs, les variables sí que ajuden.
           *[no] Així doncs, el model no es guanya el lloc.
        } L’R² de la referència és 0 com a màxim, perquè la mitjana de l’entrenament no és ben bé la del test. Com a comprovació, la biblioteca linfa ajusta el mateix model.
table-metrics = Als { $m } { cases } de test
    .columns = Mètrica | Model | linfa | Referència
    .rows = MAE | MSE | RMSE | R²

section-noise = El parany de l’R²
    .question = Si una variable nova apuja l’R², és una bona variable?
    .text = No, si l’R² s’ha mesurat amb les files d’entrenament. Els mínims quadrats sempre podrien donar pes zero a la columna nova, de manera que l’ajust no pot empitjorar, i per atzar gairebé sempre millora una mica. Per veure-ho, hi afegim columnes de números aleatoris, que no saben res dels { cases }.
chart-noise-columns = Amb { $noise } columnes de soroll, l’R² d’entrenament passa de { $training_r2 } a { $noisy_training_r2 }, i el de test, de { $test_r2 } a { $noisy_test_r2 }. Només el segon diu què valen aquestes columnes.
    .title = L’R² en afegir soroll
    .x = Columnes de soroll
    .y = R²

summary =
    - La validació creuada aparta cada fila un cop. Dona l’error mitjà amb la dispersió: aquí, { $fold_mean } ± { $fold_sd }.
    - El MAE i l’RMSE van en les unitats de l’objectiu. L’RMSE dona més pes als errors grossos.
    - L’R² compara el model amb respondre sempre la mitjana.
    - A les files d’entrenament, fins i tot el soroll apuja l’R². Mesura’l amb files que el model no hagi vist.

exercise-1 = Suposa que l’objectiu s’anota en unitats deu vegades més petites, de manera que tots els valors es multipliquen per 10. Què els passa al MAE, a l’MSE i a l’R²?
    .answer = El MAE es multiplica per 10 i dona { $mae_tenfold }; l’MSE, per 100, i dona { $mse_tenfold }. L’R² continua sent { $r2 }, perquè el factor es cancel·la a la fracció.
exercise-2 = Un model millor redueix cada residu a la meitat. Quin R² té?
    .answer = Cada quadrat queda en una quarta part, i la fracció també: $1 - (1 - R^2) / 4$ dona { $r2_halved }.
exercise-3 = Quina és la $K$ més gran possible amb el nostre conjunt d’entrenament, i què costaria?
    .answer = És { $n_train }, amb una fila per partició. Se’n diu «deixar-ne un fora». Demana { $n_train } entrenaments, cadascun amb { $leave_one_out } files.
exercise-4 = Els errors de validació creuada de dos models difereixen en una desena part de $s$. El més baix és clarament millor?
    .answer = Amb aquesta dada, no. L’error ja es mou al voltant de { $fold_sd } d’una partició a una altra. Compara’ls a les mateixes particions i mira si un guanya de manera constant.

correction-1 = Diu que l’R² no baixa mai quan s’afegeixen variables. Això només val a les files d’entrenament. A les de test, el soroll el porta de { $test_r2 } a { $noisy_test_r2 }.
