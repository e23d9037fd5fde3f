# The playground’s words in Catalan, written by a language model.

## The page

title = Laboratori d’aula
view-play = Experimenta
view-evaluate = Avalua
crashed = El càlcul s’ha aturat, potser per manca de memòria. Prova-ho amb menys files o fes servir l’ordre aula.

## Data

data = Dades
data-vehicle = Vehicle
data-garage = Garatge
data-flowers = Flors
data-cancer = Càncer de mama
data-fraud = Frau
data-moons = Dues llunes
data-circles = Cercles
data-xor = XOR
data-spiral = Espirals
data-cubic = Cúbica amb soroll
data-diabetes = Diabetis
data-own = El teu fitxer
name-yes = sí
name-no = no
name-income_keur = ingressos (k€)
name-age_years = edat (anys)
name-area_m2 = superfície (m²)
name-garage = garatge (1 = sí)
name-petal_length_cm = longitud del pètal (cm)
name-petal_width_cm = amplada del pètal (cm)
name-daisy = margarida
name-rose = rosa
name-tulip = tulipa
name-mean_radius = radi mitjà
name-mean_texture = textura mitjana
name-benign = benigne
name-malignant = maligne
name-amount = import
name-distance = distància
name-bmi = índex de massa corporal
name-progression = progressió
credit = Càncer de mama: dues columnes i 200 files de Breast Cancer Wisconsin (Diagnostic), de Wolberg, Mangasarian, Street i Street (1993), doi:10.24432/C5DW2B, amb llicència CC BY 4.0. Diabetis: Efron, Hastie, Johnstone i Tibshirani (2004). Les altres dades són sintètiques. Aquest text l’ha traduït un model de llenguatge.

## The user’s own points

own = Fes servir un fitxer propi
choose-file = Un fitxer CSV o un llibre de fulls de càlcul
own-x = Eix horitzontal
own-y = Eix vertical
own-class = Classe
none = Cap: prediu l’eix vertical
own-use = Dibuixa aquestes columnes
own-hint = Es dibuixen { $points } files com a màxim. Passen a formar part de l’adreça de la pàgina: qui rebi l’enllaç o llegeixi l’historial del navegador també les tindrà.
own-rows = Files dibuixades: { $shown } de { $rows }. S’ometen les files amb alguna cel·la buida, i d’una taula llarga se’n pren una mostra a l’atzar.
own-class-count = El nombre de classes de «{ $column }» és { $count }, i la pàgina en dibuixa de 2 a { $most }. Tria una altra columna.
own-not-drawable = Aquestes columnes no tenen cap fila completa, o els seus nombres són massa grans o massa propers entre si per dibuixar-los. Tria’n unes altres o canvia’n l’escala.

## Models

model = Model
model-logistic = Regressió logística
model-linear-svm = SVM lineal
model-rbf-svm = SVM amb kernel RBF
model-neighbours = Veïns més propers
model-tree = Arbre de decisió
model-forest = Bosc aleatori
model-boosting = Boosting del gradient
model-polynomial = Regressió polinòmica
about-logistic = Una frontera recta. Una λ més gran encongeix els pesos, i el model està menys segur.
about-linear-svm = Només els punts encerclats sostenen la frontera. Una λ més gran eixampla el marge.
about-rbf-svm = Una γ més gran permet que la frontera faci corbes més tancades. Una C més gran castiga més cada error.
about-neighbours = Decideixen els k punts més propers. Una k petita segueix el soroll.
about-tree = Cada node talla segons un eix. Un arbre profund memoritza els punts.
about-forest = La mitjana de molts arbres, cadascun ajustat a una mostra a l’atzar dels punts.
about-boosting = Cada arbre petit corregeix els anteriors. Si n’hi ha massa, ajusten el soroll.
about-polynomial = Un grau alt pot seguir el soroll. Una λ més gran suavitza la corba.
knob-lambda = Penalització λ
knob-gamma = γ del kernel
knob-c = Cost d’un error, C
knob-k = Veïns, k
knob-depth = Profunditat màxima
knob-min_leaf = Mínim de punts per fulla
knob-trees = Arbres
knob-shrinkage = Taxa d’aprenentatge
knob-leaves = Fulles per arbre
knob-degree = Grau
knob-rate = Taxa d’aprenentatge α

## The main chart

board = Els punts i el model
tools = Arrossega un punt per moure’l. Amb un clic o un toc:
add = Afegeix
add-point = Afegeix un punt
delete = Esborra
keys = Les fletxes mouen l’anell, amb més precisió si prems Maj. Retorn afegeix un punt. Espai agafa el més proper i, si el tornes a prémer, el deixa anar. Supr l’esborra.
undo = Desfés
reset = Restableix
save = Desa
boundary = frontera
margins = marges
support-vectors = vectors de suport
prediction = predicció
probability-of = P({ $class })
training-error = Error d’entrenament, en els { $points } punts: { $error }.
training-rmse = RMSE d’entrenament, en els { $points } punts: { $error }.
support-count = Vectors de suport: { $count }.
not-converged = L’algorisme s’ha aturat abans de convergir, així que l’ajust només és aproximat.
need-two-classes = Afegeix punts d’almenys dues classes.
need-two-points = Afegeix almenys dos punts.
too-many-points = La pàgina admet { $points } punts com a màxim. Esborra’n algun abans.
no-such-chart = Aquest gràfic no es pot dibuixar amb aquests punts.

## Validation

validation-error = Error de validació de l’ajust final, amb { $folds } particions: { $error }. La matriu de confusió i la corba ROC també jutgen cada punt amb un model que no l’ha vist.
validation-rmse = RMSE de validació de l’ajust final, amb { $folds } particions: { $error }. Cada punt el prediu un model que no l’ha vist.
too-few-to-validate = La validació necessita quatre punts, amb almenys dos de cada classe.
error-rate = taxa d’error
your-setting = el teu valor
positive-class = Classe positiva: { $class }

## Gradient descent

descent = Ajusta per descens del gradient
run = Reprodueix
pause = Pausa
one-step = Un pas
rewind = A l’inici
descent-start = Pas 0. Tots els pesos valen 0 i el cost és { $cost }. El mínim possible és { $lowest }.
descent-falling = Pas { $step }. El cost ha baixat de { $first } a { $cost }. El mínim possible és { $lowest }.
descent-arrived = Pas { $step }. El cost és { $cost }: el descens pràcticament ha arribat al mínim.
descent-overshooting = Pas { $step }. El cost és { $cost }, i no tots els últims passos l’han reduït. Amb α = { $rate } salten d’una banda a l’altra de la vall en lloc d’assentar-s’hi. Prova una taxa més petita.
descent-diverging = Pas { $step }. El cost ha pujat de { $first } a { $cost }. El gradient només indica la baixada a prop del punt actual. Amb α = { $rate } el pas és tan llarg que travessa la vall i acaba més amunt a l’altre vessant. Redueix la taxa.
descent-needs-two-classes = El descens del gradient només es dibuixa amb dues classes.
descent-needs-a-line = El descens del gradient només es dibuixa per a una recta. Posa el grau a 1.
contours-title = El camí sobre el cost
contours-slice = Les corbes de nivell es tracen amb el terme independent fixat al seu millor valor.
costs-title = El cost a cada pas
minimum = mínim
path = camí
step = pas
cost = cost J
intercept = terme independent b
weight = pes w
weight-1 = pes w₁
weight-2 = pes w₂
formulas = Aquest pas, en xifres
formulas-hint = Cada x està estandarditzada: se li resta la mitjana i es divideix per la desviació estàndard. En classificació, l’etiqueta y val −1 o 1. θ conté el terme independent b i els pesos w.

## Code

code = El mateix en Rust
save-code = Desa el codi
share = L’adreça conté tot el que veus. Per proposar un exercici, comparteix aquest fitxer i la part de l’adreça que comença a #.

## Evaluate

evaluate-intro = Tria una taula i la columna que vols predir. aula compara models, avalua el millor amb files que ha reservat i escriu un informe, en anglès. El teu fitxer no surt d’aquest ordinador.
drop = Deixa anar aquí un fitxer CSV o un llibre de fulls de càlcul, o tria’n un.
limit = Fins a { $megabytes } MB. Per a un fitxer més gran, fes servir l’ordre aula.
too-large = Aquest fitxer supera el límit de { $megabytes } MB de la pàgina. Fes servir l’ordre aula, que n’admet de molt més grans: aula evaluate FITXER --target COLUMNA
target = La columna que es prediu
options = Opcions, si calen (--help les enumera)
start = Avalua
cancel = Cancel·la
cancelled = S’ha cancel·lat.
reading = Com s’ha llegit el fitxer
save-report = Desa l’informe
save-model = Desa el model
save-json = Desa els resultats en JSON
model-hint = L’ordre aula pot fer servir el model desat:
