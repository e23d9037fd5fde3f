introduction = Si un pagament de cada cent és un frau, no fer res encerta el 99 %, i fins i tot la corba ROC fa més bona cara del compte. Buscarem les mètriques que continuen dient la veritat i provarem quatre remeis.
objectives =
    - triar mètriques per a una classe rara;
    - explicar com una taxa de falsos positius baixa pot anar amb una precisió pobra;
    - aplicar pesos de classe, l’ajust del llindar i el remostreig;
    - deduir un llindar del que costa cada error.

setting-threshold = Llindar que es marca a les dues corbes
setting-cost = El que costa un positiu que s’escapa, comptat en falses alarmes
setting-seed = Llavor dels pagaments sintètics, de la divisió i de les particions

class-names =
    fraud | frau
    honest | legítim
cases = { $own ->
        [yes] casos
       *[no] pagaments
    }
positives = { $own ->
        [yes] positius
       *[no] fraus
    }
word-accuracy = Encerts
word-precision = Precisió
threshold-point = Llindar
plain = Cap remei
weighted = Pesos de classe
tuned = Llindar ajustat
oversampled = Sobremostreig
undersampled = Submostreig

section-models = Dos models
    .question = Pot ser millor el model que encerta menys?
    .text =
        Un banc revisa 10 000 pagaments, i 100 són fraus. Es diu que les classes estan **desbalancejades**. El model A ho deixa passar tot, amb una taxa d’encerts de { $a_accuracy }. El model B dona 260 alarmes, i 60 són certes:

        @model-b

        La taxa d’encerts prefereix A, que no atura ni un frau. El recall mostra que l’útil és B, i la precisió, a quin preu: la majoria de les seves alarmes són falses.
chart-matrices = Els fraus són a la fila de dalt, i les alarmes, a la columna esquerra. Les 200 falses alarmes de B són una engruna de la seva fila i la major part de la seva columna.
    .a = El model A no avisa mai
    .b = El model B està entrenat
table-models = Les mètriques dels dos models
    .columns = Mètrica | Model A | Model B
    .rows = Taxa d’encerts | Recall | Precisió | Taxa de falsos positius

section-rarity = Per què pateix la precisió
    .question = B només molesta el 2 % dels clients honrats. Per què són falses la majoria de les seves alarmes?
    .text =
        Perquè aquest 2 %, la taxa de falsos positius o FPR, s’aplica a un grup moltíssim més gran. Si $π$ és la proporció de fraus, les alarmes certes surten d’una part $π$ dels pagaments, i les falses, de la resta, $1 - π$:

        @rarity
chart-rarity = El detector és el mateix a tota la corba, amb el mateix recall i la mateixa FPR. Només canvia com és de rar el frau.
    .title = La precisió de B segons si abunda el frau
    .x = Proporció de fraus, π
    .y = Precisió
    .point = Un de cada cent

section-curves = ROC al costat de Precision-Recall
    .question = Quina corba deixa veure el problema?
    .text =
        Les corbes necessiten probabilitats, i per a això calen dades. { $own ->
            [yes] A partir d’aquí fem servir la teva taula.
           *[no] A partir d’aquí els pagaments són sintètics, amb quatre variables cadascun.
        } Una regressió logística s’entrena amb { $n } { cases } i es prova amb { $m }, entre els quals la proporció de { positives } és { $share }.

        Les dues corbes compten les mateixes falses alarmes. La ROC les divideix entre tots els negatius, i la precisió, entre les alarmes que algú haurà de revisar:

        @denominators

        L’AUC és { $auc }, i la precisió mitjana, { $ap }. { $roc_flatters ->
            [yes] El primer, tot sol, ho pintaria massa bonic.
           *[no] Aquí expliquen si fa no fa el mateix. Se separen quan els positius són rars i difícils de trobar.
        }
chart-roc-and-precision-recall = Un model, les mateixes files de test i el mateix llindar a les dues estrelles. Compara la distància de la de la corba ROC a la vora esquerra amb la de l’altra a la vora superior.
    .slider = Llindar
    .frame = Amb { $at }, TP = { $tp_at } i FP = { $fp_at }. Taxa de falsos positius: { $fpr_at }. Precisió: { $precision_at }.

section-remedies = Quatre remeis
    .question = Com aconseguim que el model es prengui seriosament la classe minoritària?
    .text =
        Amb **pesos de classe**, cada fila compta en proporció inversa a la mida $n_k$ de la seva classe, i així totes dues pesen igual en el cost:

        @weights

        - El **llindar ajustat** no toca el model: porta el tall on l’F1 és millor en validació creuada. Aquí, a { $tuned_threshold }.
        - El **sobremostreig** repeteix files de la classe minoritària fins a igualar-les.
        - El **submostreig** descarta, en canvi, files de la majoritària.

        Tots quatre actuen només sobre les files d’entrenament. El test ha de conservar la barreja real de classes; si no, la precisió no voldria dir res.

section-compare = Què canvien els remeis
    .question = Donen un model millor, o només un altre compromís?
    .text = Segueix un remei pels quatre gràfics. El recall, la precisió i l’F1 depenen d’on caigui el tall, i l’AUC, només de l’ordenació. { $same_ranking ->
            [yes] Aquí l’AUC amb prou feines es mou. Els remeis han lliscat per gairebé la mateixa corba, sense trobar-ne cap de millor.
           *[no] Aquí l’AUC també es mou, així que l’ordenació ha canviat. Mira si els intervals s’encavalquen abans de refiar-te de la diferència.
        }
chart-remedies = Cada barra és un interval del 95 % a les files de test. Amb pocs { positives }, també hi ha poques proves sobre el recall.
    .recall = Recall
    .precision = Precisió
    .f1 = F1
    .auc = AUC

section-cost = Que decideixin els costos
    .question = Amb quin compromís ens quedem?
    .text =
        Això no ho sap cap mètrica, sinó qui pateix els errors. Posem que un cas que s’escapa costa $c = { $cost }$ vegades el que costa una falsa alarma. Sense aplicar cap remei, el total és:

        @cost

        Cap fila de la taula no costa menys que «{ $cheapest }», amb { $least_cost }.
table-cost = Els errors al test, i el seu cost
    .columns = Remei | FP | FN | Cost
break-even =
    Els costos també donen un llindar directament. Amb una probabilitat $p$ de ser positiu, callar costa $c \, p$ de mitjana, i avisar, $1 - p$. Si les probabilitats estan calibrades, l’alarma surt a compte a partir de:

    @break-even
chart-cost = El model original, amb cada llindar. A l’esquerra paga per les falses alarmes, i a la dreta, pel que se li escapa. A la línia discontínua, el cost és { $break_even_cost }.
    .title = Cost total segons el llindar
    .x = Llindar
    .y = Cost, C

summary =
    - Amb una classe rara, mira la precisió i el recall, no la taxa d’encerts.
    - Una taxa de falsos positius petita pot ofegar les alarmes certes: dibuixa la corba Precision-Recall al costat de la ROC.
    - Els pesos i el remostreig actuen sobretot com un llindar més baix. Aplica’ls només a l’entrenament.
    - El llindar adequat surt del que costa cada error.

exercise-1 = Calcula l’F1 del model B.
    .answer = Amb els recomptes, és 2 TP / (2 TP + FP + FN) = 120 / 360 = { $b_f1 }. Queda més a prop de la precisió, que és la més fluixa de les dues.
exercise-2 = Quina precisió tindria B si els fraus fossin un de cada mil? I en un test equilibrat, amb la meitat de fraus?
    .answer = Amb $π = 0,001$ la fórmula dona { $precision_if_rarer }, i amb $π = 0,5$ dona { $precision_if_even }. Per això el test no es remostreja mai.
exercise-3 = Quantes vegades més car que una falsa alarma ha de ser un frau que s’escapa perquè B costi menys que A?
    .answer = A costa $100c$, i B, $200 + 40c$. B surt més barat quan $60c$ passa de 200, és a dir, amb qualsevol $c$ més gran que 10 / 3.
exercise-4 = El conjunt d’entrenament té { $n_positive } positius i { $n_negative } negatius. Quantes files té després del sobremostreig? I després del submostreig?
    .answer = El doble de la classe més gran, { $n_oversampled }, i el doble de la més petita, { $n_undersampled }. Cap dels dos no afegeix informació: el primer només repeteix files, i el segon en llença.

correction-1 = Atribueix al model B un AUC de 0,92. Una matriu de confusió no determina un AUC, i no se’n donen les dades, així que aquesta xifra no es pot recalcular. Els nostres pagaments sintètics estan fets perquè el millor AUC possible volti 0,92, i el model arriba a { $auc }.
