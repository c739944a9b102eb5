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
