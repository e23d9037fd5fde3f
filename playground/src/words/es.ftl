# The playground's words in Spanish, written by a language model.

## The page

title = Laboratorio de aula
view-play = Experimentar
view-evaluate = Evaluar
crashed = El cálculo se ha detenido, quizá por falta de memoria. Prueba con menos filas o usa la orden aula.

## Data

data = Datos
data-vehicle = Vehículo
data-garage = Garaje
data-flowers = Flores
data-cancer = Cáncer de mama
data-fraud = Fraude
data-moons = Dos lunas
data-circles = Círculos
data-xor = XOR
data-spiral = Espirales
data-cubic = Cúbica con ruido
data-diabetes = Diabetes
data-own = Tu archivo
name-yes = sí
name-no = no
name-income_keur = ingresos (k€)
name-age_years = edad (años)
name-area_m2 = superficie (m²)
name-garage = garaje (1 = sí)
name-petal_length_cm = longitud del pétalo (cm)
name-petal_width_cm = anchura del pétalo (cm)
name-daisy = margarita
name-rose = rosa
name-tulip = tulipán
name-mean_radius = radio medio
name-mean_texture = textura media
name-benign = benigno
name-malignant = maligno
name-amount = importe
name-distance = distancia
name-bmi = índice de masa corporal
name-progression = progresión
credit = Cáncer de mama: dos columnas y 200 filas de Breast Cancer Wisconsin (Diagnostic), de Wolberg, Mangasarian, Street y Street (1993), doi:10.24432/C5DW2B, con licencia CC BY 4.0. Diabetes: Efron, Hastie, Johnstone y Tibshirani (2004). Los demás datos son sintéticos. Este texto lo ha traducido un modelo de lenguaje.

## The user's own points

own = Usar un archivo propio
choose-file = Un archivo CSV o un libro de hojas de cálculo
own-x = Eje horizontal
own-y = Eje vertical
own-class = Clase
none = Ninguna: predecir el eje vertical
own-use = Dibujar estas columnas
own-hint = Se dibujan { $points } filas como máximo. Pasan a formar parte de la dirección de la página: quien reciba el enlace o lea el historial del navegador las tendrá también.
own-rows = Filas dibujadas: { $shown } de { $rows }. Se omiten las filas con alguna celda vacía, y de una tabla larga se toma una muestra al azar.
own-class-count = El número de clases de «{ $column }» es { $count }, y la página dibuja de 2 a { $most }. Elige otra columna.
own-not-drawable = Estas columnas no tienen ninguna fila completa, o sus números son demasiado grandes o están demasiado juntos para dibujarlos. Elige otras o cambia su escala.

## Models

model = Modelo
model-logistic = Regresión logística
model-linear-svm = SVM lineal
model-rbf-svm = SVM con kernel RBF
model-neighbours = Vecinos más próximos
model-tree = Árbol de decisión
model-forest = Bosque aleatorio
model-boosting = Boosting del gradiente
model-polynomial = Regresión polinómica
about-logistic = Una frontera recta. Una λ mayor encoge los pesos, y el modelo está menos seguro.
about-linear-svm = Solo los puntos rodeados con un círculo sostienen la frontera. Una λ mayor ensancha el margen.
about-rbf-svm = Una γ mayor permite que la frontera trace curvas más cerradas. Una C mayor castiga más cada error.
about-neighbours = Deciden los k puntos más próximos. Una k pequeña sigue el ruido.
about-tree = Cada nodo corta según un eje. Un árbol profundo memoriza los puntos.
about-forest = La media de muchos árboles, cada uno ajustado a una muestra al azar de los puntos.
about-boosting = Cada árbol pequeño corrige a los anteriores. Si hay demasiados, ajustan el ruido.
about-polynomial = Un grado alto puede seguir el ruido. Una λ mayor suaviza la curva.
knob-lambda = Penalización λ
knob-gamma = γ del kernel
knob-c = Coste de un error, C
knob-k = Vecinos, k
knob-depth = Profundidad máxima
knob-min_leaf = Mínimo de puntos por hoja
knob-trees = Árboles
knob-shrinkage = Tasa de aprendizaje
knob-leaves = Hojas por árbol
knob-degree = Grado
knob-rate = Tasa de aprendizaje α

## The main chart

board = Los puntos y el modelo
tools = Arrastra un punto para moverlo. Con un clic o un toque:
add = Añadir
add-point = Añadir un punto
delete = Borrar
keys = Las flechas mueven el anillo, con más precisión si pulsas Mayús. Intro añade un punto. Espacio toma el más próximo y, al pulsarlo otra vez, lo suelta. Supr lo borra.
undo = Deshacer
reset = Restablecer
save = Guardar
boundary = frontera
margins = márgenes
support-vectors = vectores soporte
prediction = predicción
probability-of = P({ $class })
training-error = Error de entrenamiento, en los { $points } puntos: { $error }.
training-rmse = RMSE de entrenamiento, en los { $points } puntos: { $error }.
support-count = Vectores soporte: { $count }.
not-converged = El algoritmo se ha detenido antes de converger, así que el ajuste es solo aproximado.
need-two-classes = Añade puntos de al menos dos clases.
need-two-points = Añade al menos dos puntos.
too-many-points = La página admite { $points } puntos como máximo. Borra alguno antes.
no-such-chart = Ese gráfico no puede dibujarse con estos puntos.

## Validation

validation-error = Error de validación del ajuste final, con { $folds } particiones: { $error }. La matriz de confusión y la curva ROC también juzgan cada punto con un modelo que no lo ha visto.
validation-rmse = RMSE de validación del ajuste final, con { $folds } particiones: { $error }. Cada punto lo predice un modelo que no lo ha visto.
too-few-to-validate = La validación necesita cuatro puntos, con al menos dos de cada clase.
error-rate = tasa de error
your-setting = tu valor
positive-class = Clase positiva: { $class }

## Gradient descent

descent = Ajustar por descenso del gradiente
run = Reproducir
pause = Pausa
one-step = Un paso
rewind = Al inicio
descent-start = Paso 0. Todos los pesos valen 0 y el coste es { $cost }. El mínimo posible es { $lowest }.
descent-falling = Paso { $step }. El coste ha bajado de { $first } a { $cost }. El mínimo posible es { $lowest }.
descent-arrived = Paso { $step }. El coste es { $cost }: el descenso prácticamente ha llegado al mínimo.
descent-overshooting = Paso { $step }. El coste es { $cost }, y no todos los últimos pasos lo han reducido. Con α = { $rate } saltan de un lado a otro del valle en vez de asentarse en el fondo. Prueba una tasa menor.
descent-diverging = Paso { $step }. El coste ha subido de { $first } a { $cost }. El gradiente solo indica la bajada en las cercanías. Con α = { $rate } el paso es tan largo que cruza el valle y acaba más arriba en la otra ladera. Reduce la tasa.
descent-needs-two-classes = El descenso del gradiente solo se dibuja con dos clases.
descent-needs-a-line = El descenso del gradiente solo se dibuja para una recta. Pon el grado a 1.
contours-title = El camino sobre el coste
contours-slice = Las curvas de nivel se trazan con el término independiente fijo en su mejor valor.
costs-title = El coste en cada paso
minimum = mínimo
path = camino
step = paso
cost = coste J
intercept = término independiente b
weight = peso w
weight-1 = peso w₁
weight-2 = peso w₂
formulas = Este paso, en números
formulas-hint = Cada x está normalizada: se le resta su media y se divide por su desviación típica. En clasificación, la etiqueta y vale −1 o 1. θ contiene el término independiente b y los pesos w.

## Code

code = Lo mismo en Rust
save-code = Guardar el código
share = La dirección contiene todo lo que ves. Para proponer un ejercicio, comparte este archivo y la parte de la dirección que empieza en #.

## Evaluate

evaluate-intro = Elige una tabla y la columna que quieres predecir. aula compara modelos, evalúa el mejor con filas que ha reservado y escribe un informe, en inglés. Tu archivo no sale de este ordenador.
drop = Suelta aquí un archivo CSV o un libro de hojas de cálculo, o elige uno.
limit = Hasta { $megabytes } MB. Para un archivo mayor, usa la orden aula.
too-large = Este archivo supera el límite de { $megabytes } MB de la página. Usa la orden aula, que admite archivos mucho mayores: aula evaluate ARCHIVO --target COLUMNA
target = La columna que se predice
options = Opciones, si hacen falta (--help las enumera)
start = Evaluar
cancel = Cancelar
cancelled = Cancelado.
reading = Cómo se ha leído el archivo
save-report = Guardar el informe
save-model = Guardar el modelo
save-json = Guardar los resultados en JSON
model-hint = La orden aula puede usar el modelo guardado:
