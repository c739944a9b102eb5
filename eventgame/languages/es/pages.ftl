### Spanish, model-translated: no native speaker has reviewed it. What the pages and the terminal say round a game.

## Errors, by their codes in docs/protocol.md

error-bad-message = El servidor no ha entendido eso.
error-too-large = Es demasiado largo para enviarlo.
error-too-long = Es demasiado largo. Prueba con algo más corto.
error-unsupported-protocol = Este servidor es de otra versión. Vuelve a cargar la página.
error-unknown-game = Este servidor no tiene ese juego.
error-bad-options = No se puede empezar el juego con esas opciones.
error-bad-invite = Esa invitación no corresponde a ninguna partida de este servidor.
error-bad-token = Este servidor ya no tiene esta partida.
error-not-seated = Primero empieza una partida o únete a una.
error-already-seated = Ya estás en una partida.
error-watching = En esta partida solo estás mirando.
error-bad-command = El juego no ha entendido eso.
error-duplicate = Esa jugada ya está hecha.
error-out-of-order = Esa jugada llegó fuera de orden. Inténtalo de nuevo.
error-match-full = Esta partida está completa.
error-log-full = Esta partida ha llegado al máximo de jugadas que permite el servidor.
error-too-many-matches = Se han empezado demasiadas partidas desde aquí. Espera un poco e inténtalo de nuevo.
error-server-full = El servidor está lleno. Espera un poco e inténtalo de nuevo.
error-timeout = La conexión era demasiado lenta y se ha cerrado.
error-too-slow = La conexión llevaba demasiado retraso y se ha cerrado.
error-replaced = Esta partida está abierta ahora en otra pestaña o en otro dispositivo.
error-shutting-down = El servidor se está apagando. Tu partida está guardada.
error-storage = El servidor no puede guardar en este momento.
error-locked = Otro programa está usando el archivo de esta partida.
error-unloadable = No se puede cargar el archivo de esta partida.
error-moved = Te han cambiado de equipo.
error-not-running = El juego no está en marcha ahora mismo.
error-no-hints-left = A tu equipo no le quedan pistas. Puedes pedir ayuda a quien dirige el juego.
error-internal = Algo ha fallado en el servidor.

## The terminal

# Words that a player types. Not "salir" or "guardar", which are moves in a story.
terminal-word-quit = terminar
terminal-word-who = quién
terminal-word-invite = invitar
terminal-word-save = grabar
terminal-advice-alone = Escribe «ayuda» si la necesitas, o «terminar».
terminal-advice-connected = Escribe «ayuda», «invitar», «quién» o «terminar». Todas las jugadas se guardan.
terminal-advice-chat = Para hablar con tu equipo, empieza la línea con «@» y un espacio.
terminal-saved-in = Todas las jugadas se guardan en { $file }.
terminal-not-saved = Esta partida no se guarda; con --save ARCHIVO se conservaría.
terminal-notice = Aviso: { $text }
terminal-waiting = Estás en el equipo { $team }. Espera a que empiece el concurso.
terminal-time-left = Tiempo restante: { $time }.
terminal-word-time = tiempo
terminal-word-pause = pausa
terminal-who = Jugando: { $players }. Mirando: { $watchers }.
terminal-player-away = { $name } (ausente)
terminal-player-back = { $name } ha vuelto.
terminal-player-left = { $name } se ha ido.
terminal-watchers = Mirando: { $watchers }.
terminal-server-gone = El servidor no responde. Esperando a que vuelva; tu partida está guardada.
terminal-cannot-save = El servidor no puede guardar en este momento. Tu jugada se hará en cuanto pueda.
terminal-connected-again = Conexión recuperada.
terminal-rewound = La copia de esta partida que tiene el servidor es anterior a lo último que viste.
terminal-unanswered = El servidor no respondió a tus últimas órdenes, así que quizá no se hayan jugado.
terminal-invite-play = Para jugar:
terminal-invite-watch = Para mirar:
terminal-invite-refused = Solo quien empezó la partida puede invitar a otras personas.

## Every page

page-close = Cerrar
page-unreachable = No se puede conectar con el servidor.
page-other-games = Otros juegos
page-try-again = Reintentar

## The home page

home-tagline = Habitaciones cerradas y testigos que mienten. Cada jugada se guarda al momento.
home-your-name = Tu nombre
home-your-name-note = lo verán los demás
home-new-game = Partida nueva
home-loading = Buscando los juegos del servidor…
home-unreachable = El servidor no responde o no reconoce este sitio como suyo. Reintentando…
home-kind = { $kind ->
        [story] historia
        [mystery] misterio
       *[other] { $kind }
    }
home-author = De { $author }
home-play = Jugar
home-play-game = Jugar: { $title }
home-starting = Empezando…
home-carry-on = Seguir jugando
home-finished = Terminadas
home-show-all = Ver las { $count }
home-seat-player = como { $name }
home-seat-watcher = mirando
home-seat-won = ganada
home-seat-lost = perdida
home-forget = Olvidar { $title }
home-forget-question = ¿Olvidar { $title }?
home-forget-warning = Este navegador guarda la llave de tu puesto. La partida seguirá en el servidor, pero sin esa llave no podrás volver.
home-forget-yes = Olvidarla
home-forget-no = Conservarla

## The mystery's card on the home page

mystery-blurb = Deduce de los testimonios dónde estaba cada cual y, así, quién se quedó a solas con la víctima.
mystery-new-case = Caso nuevo
mystery-daily-case = Caso del día
mystery-lesson = Aprende a jugar
mystery-starting = Tomando declaraciones…
mystery-theme = Tema
mystery-difficulty = Dificultad
mystery-tier = { $tier ->
        [easy] Fácil
        [medium] Medio
        [hard] Difícil
       *[expert] Experto
    }
mystery-tier-note = { $tier ->
        [easy] Seis por seis. Cada testigo dice dónde estaba.
        [medium] Siete por siete. Hablan unos de otros.
        [hard] Ocho por ocho. Alguien miente.
       *[expert] Nueve por nueve. Alguien miente y solo una pista indica un lugar.
    }

## The pages that a link opens

invitation-title = Tienes una invitación
invitation-to-play = { $host } te invita a jugar a «{ $title }».
invitation-players = Ya en la partida: { AND($players) }.
invitation-finished = Esta partida ya ha terminado. Pide un enlace para la siguiente.
invitation-join = Unirse a la partida
invitation-join-again = Unirse como otra persona
invitation-return = Seguir como { $name }
invitation-already-seated = Ya tienes un puesto en esta partida.
invitation-joining = Llamando a la puerta…
seat-link-title = Tu puesto
stranger-title = Este puesto no es tuyo
stranger-reason = Este navegador no tiene la llave de esa partida.
stranger-advice = Para compartir una partida, quien la empezó envía un enlace desde «Invitar». La dirección de la página no abre nada.
stranger-see-games = Ver los juegos

## Round every match

match-all-games = Todos los juegos
match-opening = Abriendo tu partida…
match-watching = Estás mirando esta partida.
match-earlier-moves = Las jugadas anteriores están guardadas, pero no se muestran.
match-rewound = El servidor ha vuelto a una copia anterior de esta partida.
match-no-storage = Este navegador no guarda datos: si sales de la página, perderás tu puesto.
match-offline = Reconectando… Tus jugadas se conservan.
match-connecting = Conectando…
match-play-here = Jugar aquí
moves-waiting = En espera: { $moves }
moves-waiting-count = { $count ->
        [one] Hay { $count } jugada en espera.
       *[other] Hay { $count } jugadas en espera.
    }
moves-wait-for-last = Espera a que se haga tu última jugada.
moves-just-changed = Alguien de tu equipo acaba de moverse. Vuelve a mirar.
moves-dropped = Una jugada no se ha hecho porque la partida ya había avanzado.
moves-dropped-named = No se ha hecho porque la partida ya había avanzado: { $move }
transcript-title = Historial
transcript-teammate = { $name }: { $action }
transcript-newer = Jugadas nuevas
command-label = Escribe una orden
command-placeholder = Escribe una orden o «ayuda»
command-send = Enviar
chat-title = Chat del equipo
chat-unread = { $count ->
        [one] Chat del equipo: { $count } mensaje nuevo
       *[other] Chat del equipo: { $count } mensajes nuevos
    }
chat-note = Solo lo leen quienes juegan. Se guarda con la partida.
chat-label = Escribe a tu equipo

## A player's side of a contest, and the countdown

join-have-code = ¿Tienes un código?
join-go = Entrar
join-title = Únete a un concurso
join-bad-code = Ese código no abre ningún concurso. Revísalo o pregunta si el concurso ya ha terminado.
join-new-team = Nombre de un equipo nuevo
join-or-new-team = O el nombre de un equipo nuevo
join-players = { $count ->
        [one] { $count } persona
       *[other] { $count } personas
    }
join-full = completo
join-team = Unirme al equipo
join-begun = El concurso ya ha empezado. Para unirte a un equipo que está jugando, pídeselo a ese equipo o a quien dirige el juego.
join-team-full = Ese equipo está completo. Elige otro o crea uno nuevo.
join-team-playing = Ese equipo ya está jugando. Pide a ese equipo o a quien dirige el juego que te deje entrar.
contest-your-team = Tu equipo
contest-waiting = Esperando el comienzo
contest-waiting-note = El juego empezará aquí automáticamente.
contest-paused = En pausa
contest-paused-note = Quien dirige el juego ha parado el reloj. El juego volverá cuando siga corriendo.
contest-time-up = Se acabó el tiempo
contest-time-up-note = Si tu equipo recibe más tiempo, el juego volverá aquí.
contest-over = El concurso ha terminado
contest-hints-left = { $count ->
        [one] A tu equipo le queda { $count } pista.
       *[other] A tu equipo le quedan { $count } pistas.
    }
contest-hint-cost = Cada pista suma { $seconds } s a tu tiempo.
contest-moved = Ahora estás en el equipo { $team }.
contest-seat-taken = Este dispositivo ya no tiene puesto en el concurso. Pregunta a quien dirige el juego.
contest-join-again = Volver a unirme
call-title = Pedir ayuda
call-title-waiting = Pedir ayuda: tu llamada está en espera
call-reason = ¿Sobre qué? (opcional)
call-send = Llamar
call-sending = Llamando…
call-waiting = Tu llamada está en espera.
announcement-message = De quien dirige el juego
announcement-hint = Una pista de quien dirige el juego
announcement-alarm = Aviso de tiempo
announcement-done = Entendido
clock-time-left = Tiempo restante
clock-pause = Parar el reloj
clock-resume = Reanudar el reloj
clock-not-started = El reloj empieza con tu primera jugada.

## Who is in a match, and its links

people-title = En esta partida
people-invite = Invitar
people-count = { $count } aquí
people-you = tú
people-here = aquí
people-away = ausente
people-watching = { $count } mirando
people-cannot-invite = Solo quien empezó la partida puede invitar a otras personas.
link-play = Enlace para jugar
link-play-note = Quien lo abra tendrá su propio puesto en esta partida.
link-play-copy = Copiar el enlace para jugar
link-watch = Enlace para mirar
link-watch-note = Quien lo abra verá todas las jugadas, pero no podrá hacer ninguna.
link-watch-copy = Copiar el enlace para mirar
link-resume = Enlace a tu puesto
link-resume-note = Ábrelo en otro dispositivo o guárdalo por si este navegador lo olvida. Quien lo tenga podrá jugar en tu lugar.
link-resume-copy = Copiar el enlace a tu puesto
link-copy = Copiar
link-copied = Copiado.
link-selected = El enlace está seleccionado: cópialo desde ahí.
link-qr-code = Código QR
link-qr-code-of = Código QR: { $link }
link-only-local = Estos enlaces solo funcionan en este equipo, porque su dirección es { $host }. Para otros dispositivos, inicia el servidor con { $flag } y abre esta página en la dirección que indique.

## A story's page. $thing is a name as the story writes it, $verb is what players call a verb, and $id is that verb's id.

story-blurb = Mira a tu alrededor, recoge objetos y ábrete camino. A solas o en compañía, en las mismas salas.
story-room = El lugar
story-lists = Lo que puedes hacer
story-exits = Ir
story-here = Aquí
story-held = Llevas
story-list-more = Ver { $count } más
story-list-fewer = Ver menos
story-no-exits = No ves ninguna salida.
story-no-things = Nada de interés.
story-too-dark = Está demasiado oscuro para ver.
story-nothing-held = Nada todavía.
story-exit-shut = { $exit } (sin paso)
# After the name of a thing that is open, whatever its gender.
story-thing-open = (sin cerrar)
story-won = Fin. Has ganado.
story-lost = Fin. Has perdido.
story-play-again = Volver a jugar
story-continue = Continuar
story-cancel = Cancelar
story-waiting = Esperando al servidor…
story-verbs = Acciones
story-verb-on-thing = { CAPITAL($verb) }: { $thing }
story-pair-verb = { $id ->
        [use] Usar con…
       *[other] { CAPITAL($verb) }…
    }
story-pair-question = { $id ->
        [use] ¿Con qué quieres usar { $thing }?
        [give] ¿A quién quieres dar { $thing }?
        [show] ¿A quién quieres enseñar { $thing }?
       *[other] { CAPITAL($verb) }: { $thing }. Elige el otro objeto.
    }
story-action-with-code = { $action }: { $code }
story-mute = Silenciar
story-play-sound = Reproducir el sonido: { $caption }
close-up-use-on-it = Usar aquí
close-up-offer = Enseñar o dar
close-up-put-in = Meter dentro
close-up-put-on = Poner encima
close-up-place = Elige un objeto y luego su sitio
close-up-place-where = ¿Dónde va?
close-up-in-it = Dentro
close-up-on-it = Encima
close-up-back = Volver: { $thing }
close-up-out-of-reach = Esto ya no está a tu alcance.
close-up-topics = Preguntar por
close-up-other-topic = Preguntar por otra cosa
close-up-ask = Preguntar
# The page types this for the player, so it must be a command that words.toml reads.
close-up-typed-question = preguntar a { $thing } por { $topic }
lock-enter-code = Introducir un código…
lock-code = Código
lock-type-code = Escribe el código
lock-submit = Probar
lock-erase = Borrar
lock-minus = Menos
lock-decimal-mark = Coma decimal
lock-type-instead = Prefiero escribirlo
lock-use-instead = Volver a la cerradura
lock-pressed = Lo que llevas pulsado
lock-press-in-order = Pulsa los botones en orden.
lock-press-any-order = Pulsa los botones en cualquier orden.
lock-dial-name = Rueda { $number }
lock-dial-forward = Girar la rueda { $number } hacia delante
lock-dial-back = Girar la rueda { $number } hacia atrás
lock-countdown = Vuelve a probar en { $seconds } s.
lock-tried = Ya probados
notebook-title = Cuaderno
notebook-empty = Aquí se guardan las imágenes, los documentos y los sonidos que examines, para que vuelvas a ellos cuando quieras.
notebook-all-notes = Todas las notas
notebook-earlier = Como estaba antes
notebook-pin = Tener junto a la cerradura
notebook-pinned = Junto a la cerradura
zoom-title = Ampliación
zoom-room = Ampliar el lugar
zoom-picture = Ampliar la imagen
zoom-document = Ampliar el documento
zoom-in = Acercar
zoom-out = Alejar
hints-title = Pista
hints-question = ¿Sobre qué quieres una pista?
hints-next = Cuéntame más
hints-other-topic = Elegir otro tema

## The projector of a contest, and the host's quick answer to a call for help

projector-go-to = Entra en
projector-type-code = y escribe el código
projector-time-left = Tiempo restante
projector-waiting = Esperando el comienzo
projector-paused = En pausa
projector-time-up = Se acabó el tiempo
projector-ended = El concurso ha terminado
projector-leaderboard = Clasificación
projector-teams = { $count ->
        [one] { $count } equipo
       *[other] { $count } equipos
    }
projector-no-teams = Todavía no se ha unido ningún equipo.
projector-playing = Jugando
projector-finished = Terminado
projector-away = No hay conexión con el servidor. Reconectando…
projector-gone = Este enlace no abre ningún concurso en este servidor.
host-on-my-way = Ya voy.

## An exported game, which has no server.

export-loading = Cargando el juego…
export-not-loaded = No se ha podido cargar el juego. Comprueba la conexión y que el navegador esté actualizado.
export-needs-host = Esta página necesita un servidor web y no funciona desde una carpeta. Para jugar desde un archivo, exporta el juego como un solo archivo .html.
export-licences = Licencias
saves-title = Guardar
saves-kept = Cada jugada se guarda en este navegador al hacerla. Para tener una copia, seguir en otro sitio o avisar de un fallo, descarga la partida.
saves-not-kept = Este navegador no puede guardar el juego. Descarga la partida antes de irte.
saves-download = Descargar la partida
saves-load = Cargar una partida
saves-too-large = Ese archivo es demasiado grande para ser una partida.
saves-damaged = Ese archivo no se puede cargar como partida: { $cause }.
saves-other-game = Esa partida es de otro juego, «{ $title }».
saves-not-one-player = Esa partida es de un equipo en un concurso, o no tiene jugador, así que no se puede jugar aquí.
saves-gone = Este navegador ya no tiene esa partida.
saves-forget-warning = La partida se borra de este navegador. No se puede deshacer.
