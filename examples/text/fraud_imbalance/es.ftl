introduction = Si un pago de cada cien es un fraude, no hacer nada acierta el 99 %, y hasta la curva ROC parece mejor de lo que debería. Buscaremos las métricas que siguen diciendo la verdad y probaremos cuatro remedios.
objectives =
    - elegir métricas para una clase rara;
    - explicar cómo una tasa de falsos positivos baja puede ir con una precisión pobre;
    - aplicar pesos de clase, el ajuste del umbral y el remuestreo;
    - deducir un umbral de lo que cuesta cada error.

setting-threshold = Umbral que se marca en las dos curvas
setting-cost = Lo que cuesta un positivo que se escapa, contado en falsas alarmas
setting-seed = Semilla de los pagos sintéticos, de la división y de las particiones

class-names =
    fraud | fraude
    honest | legítimo
cases = { $own ->
        [yes] casos
       *[no] pagos
    }
positives = { $own ->
        [yes] positivos
       *[no] fraudes
    }
word-accuracy = Aciertos
word-precision = Precisión
threshold-point = Umbral
plain = Ningún remedio
weighted = Pesos de clase
tuned = Umbral ajustado
oversampled = Sobremuestreo
undersampled = Submuestreo

section-models = Dos modelos
    .question = ¿Puede ser mejor el modelo que acierta menos?
    .text =
        Un banco revisa 10 000 pagos, y 100 son fraudes. Se dice que las clases están **desbalanceadas**. El modelo A lo deja pasar todo, con una tasa de aciertos de { $a_accuracy }. El modelo B da 260 alarmas, y 60 son ciertas:

        @model-b

        La tasa de aciertos prefiere a A, que no frena ni un fraude. El recall muestra que el útil es B, y la precisión, a qué precio: la mayoría de sus alarmas son falsas.
chart-matrices = Los fraudes están en la fila de arriba, y las alarmas, en la columna izquierda. Las 200 falsas alarmas de B son una pizca de su fila y la mayor parte de su columna.
    .a = El modelo A nunca avisa
    .b = El modelo B está entrenado
table-models = Las métricas de los dos modelos
    .columns = Métrica | Modelo A | Modelo B
    .rows = Tasa de aciertos | Recall | Precisión | Tasa de falsos positivos

section-rarity = Por qué sufre la precisión
    .question = B solo molesta al 2 % de los clientes honrados. ¿Por qué son falsas la mayoría de sus alarmas?
    .text =
        Porque ese 2 %, su tasa de falsos positivos o FPR, se aplica a un grupo muchísimo mayor. Si $π$ es la proporción de fraudes, las alarmas ciertas salen de una parte $π$ de los pagos, y las falsas, del resto, $1 - π$:

        @rarity
chart-rarity = El detector es el mismo en toda la curva, con igual recall e igual FPR. Solo cambia lo raro que es el fraude.
    .title = La precisión de B según abunde el fraude
    .x = Proporción de fraudes, π
    .y = Precisión
    .point = Uno de cada cien

section-curves = ROC junto a precisión-recall
    .question = ¿Qué curva deja ver el problema?
    .text =
        Las curvas necesitan probabilidades, y para eso hacen falta datos. { $own ->
            [yes] A partir de aquí usamos tu tabla.
           *[no] A partir de aquí los pagos son sintéticos, con cuatro variables cada uno.
        } Una regresión logística se entrena con { $n } { cases } y se prueba con { $m }, entre los que la proporción de { positives } es { $share }.

        Las dos curvas cuentan las mismas falsas alarmas. La ROC las divide entre todos los negativos, y la precisión, entre las alarmas que alguien tendrá que revisar:

        @denominators

        El AUC es { $auc }, y la precisión media, { $ap }. { $roc_flatters ->
            [yes] El primero, por sí solo, lo pintaría todo demasiado bonito.
           *[no] Aquí cuentan más o menos lo mismo. Se separan cuando los positivos son raros y difíciles de encontrar.
        }
chart-roc-and-precision-recall = Un modelo, las mismas filas de test y el mismo umbral en las dos estrellas. Compara lo que dista la de la curva ROC del borde izquierdo con lo que dista la otra del borde superior.
    .slider = Umbral
    .frame = Con { $at }, TP = { $tp_at } y FP = { $fp_at }. Tasa de falsos positivos: { $fpr_at }. Precisión: { $precision_at }.

section-remedies = Cuatro remedios
    .question = ¿Cómo lograr que el modelo se tome en serio la clase minoritaria?
    .text =
        Con **pesos de clase**, cada fila cuenta en proporción inversa al tamaño $n_k$ de su clase, y así las dos pesan lo mismo en el coste:

        @weights

        - El **umbral ajustado** no toca el modelo: lleva el corte adonde el F1 es mejor en validación cruzada. Aquí, a { $tuned_threshold }.
        - El **sobremuestreo** repite filas de la clase minoritaria hasta igualar las dos.
        - El **submuestreo** descarta, en cambio, filas de la mayoritaria.

        Los cuatro actúan solo sobre las filas de entrenamiento. El test debe conservar la mezcla real de clases, o su precisión no significaría nada.

section-compare = Qué cambian los remedios
    .question = ¿Dan un modelo mejor, o solo otro compromiso?
    .text = Sigue un remedio por los cuatro paneles. El recall, la precisión y el F1 dependen de dónde caiga el corte, y el AUC, solo de la ordenación. { $same_ranking ->
            [yes] Aquí el AUC apenas se mueve. Los remedios se han deslizado por casi la misma curva, sin encontrar otra mejor.
           *[no] Aquí el AUC también se mueve, así que la ordenación ha cambiado. Mira si los intervalos se solapan antes de fiarte de la diferencia.
        }
chart-remedies = Cada barra es un intervalo del 95 % en las filas de test. Con pocos { positives }, también hay pocas pruebas sobre el recall.
    .recall = Recall
    .precision = Precisión
    .f1 = F1
    .auc = AUC

section-cost = Que decidan los costes
    .question = ¿Con qué compromiso nos quedamos?
    .text =
        Eso no lo sabe ninguna métrica, sino quien sufre los errores. Pongamos que un caso que se escapa cuesta $c = { $cost }$ veces lo que una falsa alarma. Sin aplicar ningún remedio, el total es:

        @cost

        Ninguna fila de la tabla cuesta menos que «{ $cheapest }», con { $least_cost }.
table-cost = Los errores en el test, y su coste
    .columns = Remedio | FP | FN | Coste
break-even =
    Los costes también dan un umbral directamente. Con una probabilidad $p$ de ser positivo, callar cuesta $c \, p$ de media, y avisar, $1 - p$. Si las probabilidades están calibradas, la alarma compensa a partir de:

    @break-even
chart-cost = El modelo original, con cada umbral. A la izquierda paga por las falsas alarmas, y a la derecha, por lo que se le escapa. En la línea discontinua, el coste es { $break_even_cost }.
    .title = Coste total según el umbral
    .x = Umbral
    .y = Coste, C

summary =
    - Con una clase rara, mira la precisión y el recall, no la tasa de aciertos.
    - Una tasa de falsos positivos pequeña puede ahogar las alarmas ciertas: dibuja la curva de precisión-recall junto a la ROC.
    - Los pesos y el remuestreo actúan sobre todo como un umbral más bajo. Aplícalos solo al entrenamiento.
    - El umbral adecuado sale de lo que cuesta cada error.

exercise-1 = Calcula el F1 del modelo B.
    .answer = Con los recuentos, es 2 TP / (2 TP + FP + FN) = 120 / 360 = { $b_f1 }. Queda más cerca de la precisión, que es la más floja de las dos.
exercise-2 = ¿Qué precisión tendría B si los fraudes fueran uno de cada mil? ¿Y en un test equilibrado, con la mitad de fraudes?
    .answer = Con $π = 0,001$ la fórmula da { $precision_if_rarer }, y con $π = 0,5$ da { $precision_if_even }. Por eso el test no se remuestrea nunca.
exercise-3 = ¿Cuántas veces más caro que una falsa alarma ha de ser un fraude que se escapa para que B cueste menos que A?
    .answer = A cuesta $100c$, y B, $200 + 40c$. B sale más barato cuando $60c$ pasa de 200, es decir, con cualquier $c$ mayor que 10 / 3.
exercise-4 = El conjunto de entrenamiento tiene { $n_positive } positivos y { $n_negative } negativos. ¿Cuántas filas tiene tras el sobremuestreo? ¿Y tras el submuestreo?
    .answer = El doble de la clase mayor, { $n_oversampled }, y el doble de la menor, { $n_undersampled }. Ninguno añade información: el primero solo repite filas, y el segundo tira algunas.

correction-1 = Atribuye al modelo B un AUC de 0,92. Una matriz de confusión no determina un AUC, y no se dan los datos, así que esa cifra no puede recalcularse. Nuestros pagos sintéticos están hechos para que el mejor AUC posible ronde 0,92, y el modelo llega a { $auc }.
