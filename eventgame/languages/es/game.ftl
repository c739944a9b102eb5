### Spanish, model-translated: no native speaker has reviewed it. The English file says what each placeholder holds.
### It says "tú", and keeps to words that are usual in both Spain and America: "tomar", never "coger".

## Names

# An article cannot be guessed, so a name that has none stays bare.
name-with-article = { $name }
name-unknown = eso
name-default-player = Jugador { $number }
name-other-hints = Otra cosa

## The names of exits and buttons whose ids are these

direction-north = norte
direction-south = sur
direction-east = este
direction-west = oeste
direction-northeast = noreste
direction-northwest = noroeste
direction-southeast = sureste
direction-southwest = suroeste
direction-up = arriba
direction-down = abajo
direction-in = adentro
direction-out = afuera
direction-left = izquierda
direction-right = derecha

## The built-in verbs, as on a button

verb-look = mirar
verb-inventory = inventario
verb-hint = pista
verb-help = ayuda
verb-again = repetir
verb-go = ir
verb-examine = examinar
verb-take = tomar
verb-open = abrir
verb-close = cerrar
verb-use = usar
verb-enter = entrar
verb-wait = esperar
verb-ask = preguntar

## The match

player-joined = { $name } se une a la partida.
edition-changed = El juego se ha actualizado a la versión { $revision }. Conservas tu progreso.
player-left = { $name } ha dejado el equipo.
host-called = Se ha llamado a quien dirige el juego.
contest-ended = El concurso ha terminado.
time-paused = El reloj se ha parado.
time-resumed = El reloj vuelve a correr.
time-added = Tu equipo ha recibido más tiempo.
time-up = Se acabó el tiempo.
time-overtime = Se acabó el tiempo, pero puedes seguir jugando.
time-penalty = Eso te ha costado { $seconds ->
        [one] { $seconds } segundo
       *[other] { $seconds } segundos
    }.
ending-won = Fin. ¡Has ganado!
ending-lost = Fin. Has perdido.

## Descriptions

room-dark = Está demasiado oscuro para ver.
room-things = Aquí ves: { $things }.
room-exits = Salidas: { $exits }.
exit-shut = { $exit } (paso cerrado)
entry-open = { $name } ({ $name-gender ->
        [masculine] { $name-number ->
            [plural] abiertos
           *[singular] abierto
        }
        [feminine] { $name-number ->
            [plural] abiertas
           *[singular] abierta
        }
       *[unknown] sin cerrar
    })
entry-inside = { $name } ({ $place ->
        [in] dentro de { $holder }
        [on] sobre { $holder }
       *[with] con { $holder }
    })
entry-open-inside = { $name } ({ $name-gender ->
        [masculine] { $name-number ->
            [plural] abiertos
           *[singular] abierto
        }
        [feminine] { $name-number ->
            [plural] abiertas
           *[singular] abierta
        }
       *[unknown] sin cerrar
    }, { $place ->
        [in] dentro de { $holder }
        [on] sobre { $holder }
       *[with] con { $holder }
    })
contents = { $place ->
        [in] Dentro de { $holder }: { $things }.
        [on] Sobre { $holder }: { $things }.
       *[with] Con { $holder }: { $things }.
    }
carrying = Llevas: { $things }.
carrying-nothing = No llevas nada.
nothing-special = No ves nada especial en { $thing }.
nothing-special-in-scenery = No ves nada especial.
topics = Puedes preguntar por: { $topics }.
lock-buttons = Botones: { $choices }.
lock-dial = Rueda { $number }: { $choices }.
lock-dials-alike = Ruedas: { $count }, cada una con { $choices }.

## What comes of a command

done = Hecho.
taken = Tomas { $thing }.
opened = Abres { $thing }.
closed = Cierras { $thing }.
unlocked = Consigues abrir { $thing }.
put = { $place ->
        [on] Pones { $thing } sobre { $holder }.
       *[in] Pones { $thing } dentro de { $holder }.
    }
waited = Pasa el tiempo.
gained = Ahora tienes: { $things }.
found = Ahora ves: { $things }.
found-inside = Dentro ves: { $things }.
lock-cooling = Tras tantos códigos incorrectos, { $thing } no { $thing-number ->
        [plural] aceptarán
       *[singular] aceptará
    } otro durante { $seconds ->
        [one] { $seconds } segundo
       *[other] { $seconds } segundos
    }.
left-undone = Queda sin hacer: { $commands }.
left-undone-rest = El resto de la línea queda sin hacer.

## Hints

hint = Pista: { $text }
hint-stage = Pista { $stage } de { $stages }: { $text }
hint-on-topic = Pista ({ $topic }): { $text }
hint-stage-on-topic = Pista { $stage } de { $stages } ({ $topic }): { $text }
hint-unknown = Se da una pista.
hint-which = ¿Sobre qué quieres una pista? Escribe «pista» y uno de estos temas, o su número:
hint-not-on-that = Ahora mismo no hay pistas sobre eso. Escribe «pista» y uno de estos temas, o su número:

## Refusals

refused-finished = La historia ha terminado.
refused-not-understood = No conozco esa orden. Prueba con un verbo y un objeto, o escribe «ayuda».
refused-ambiguous = ¿A cuál te refieres?
refused-not-here = No ves nada parecido por aquí.
refused-in-the-dark = Está demasiado oscuro para encontrar nada.
refused-same-thing = Para eso hacen falta dos cosas distintas.
refused-not-held = Primero tendrías que tomar { $thing }.
refused-rule = No puedes hacer eso.
refused-no-exit = No puedes ir por ahí.
refused-exit-shut = Ese paso está cerrado.
refused-fixed = No puedes llevarte { $thing }.
refused-already-held = Ya tienes { $thing }.
refused-not-openable = No puedes abrir { $thing }.
refused-already-open = { $thing-gender ->
        [masculine] { CAPITAL($thing) } ya { $thing-number ->
            [plural] están abiertos
           *[singular] está abierto
        }.
        [feminine] { CAPITAL($thing) } ya { $thing-number ->
            [plural] están abiertas
           *[singular] está abierta
        }.
       *[unknown] Eso ya está abierto.
    }
refused-locked = { $thing-gender ->
        [masculine] { CAPITAL($thing) } { $thing-number ->
            [plural] están cerrados y no ceden
           *[singular] está cerrado y no cede
        }.
        [feminine] { CAPITAL($thing) } { $thing-number ->
            [plural] están cerradas y no ceden
           *[singular] está cerrada y no cede
        }.
       *[unknown] Una cerradura te impide abrir { $thing }.
    }
refused-no-keypad = No hay dónde marcar un código en { $target }.
refused-wrong-key = Eso no abre { $target }.
refused-wrong-code = Ese código no abre { $target }.
refused-not-ready = Eso no abre { $target }.
refused-nothing-happens = No pasa nada.
refused-second-guess = Prueba los códigos de uno en uno.
refused-cooling = Este no se ha probado.
refused-not-a-number = Ahí va un número. Escríbelo en cifras, sin nada más.
refused-no-topic = No consigues de { $thing } ninguna respuesta sobre eso.
refused-full = Ahí no queda espacio para { $thing }.
refused-closed = Primero tendrías que abrir { $target }.
refused-already-closed = { $thing-gender ->
        [masculine] { CAPITAL($thing) } ya { $thing-number ->
            [plural] están cerrados
           *[singular] está cerrado
        }.
        [feminine] { CAPITAL($thing) } ya { $thing-number ->
            [plural] están cerradas
           *[singular] está cerrada
        }.
       *[unknown] Eso ya está cerrado.
    }
refused-not-closable = No puedes cerrar { $thing }.
refused-no-hint = No hay ninguna pista para este momento.
refused-invariant = El error es de la historia, no tuyo: la orden rompería su invariante «{ $invariant }».

## Advice that may follow a refusal

advice-code = Para probar un código, escribe «marcar CÓDIGO en { $name }».
advice-use = Prueba a usar { $thing } con otra cosa.
advice-verb-alone = Prueba con «{ $verb }», sin nada más.
advice-take = Podrías tomar { OR($things) }.
advice-meant-thing = ¿Te refieres a { $thing }?

## Text that was not understood

unclear-misspelt = No conozco esa palabra. ¿Querías decir «{ $word }»?
unclear-no-keypad = Aquí no hay dónde marcar un código.
unclear-no-code = Di qué código y dónde: «marcar CÓDIGO en OBJETO».
unclear-already-there = Ya estás ahí.
unclear-not-there = Eso está aquí al lado. Ve allí primero.
unclear-moved-on = El equipo ya ha salido de ese lugar, así que no avanzas más.
unclear-extra-words = No entiendo algunas de esas palabras, así que no hago nada.
unclear-some-words = Entiendo «{ $understood }», pero no «{ $words }», así que no hago nada.
unclear-all-words = No entiendo «{ $words }», así que no hago nada.
unclear-words-round-code = No he probado nada, porque quizá algunas de esas palabras no sean del código. Escríbelo solo, o entre comillas.
unclear-scenery = Ahí no encuentras nada que te sirva por ahora.
unclear-question = No puedo responder a eso. Prueba a examinar algo, o escribe «pista».
unclear-nothing-to-repeat = Todavía no hay nada que repetir.
unclear-nothing-to-take = Aquí no hay nada que llevarse.
unclear-one-at-a-time = Una cosa a la vez, por favor.

## Replies to the [unused_verbs] of words.toml

unused-drop = No hace falta soltar nada. Puedes llevar todo lo que encuentres.
unused-close = No hace falta cerrar nada.
unused-push = Así no consigues nada. Prueba a examinar las cosas, o a usar una con otra.
unused-push-at-keypad = Así no consigues nada. Para probar un código, escribe «marcar CÓDIGO en OBJETO».
unused-break = Aquí la fuerza no sirve de nada.
unused-talk = Nadie responde.
unused-listen = Así no notas nada nuevo.
unused-eat = No es el momento.
unused-wear = No hace falta ponerse ni quitarse nada.
unused-leave = No estás ahí dentro.
unused-save = Cada jugada se guarda en cuanto la haces.
unused-undo = Lo hecho, hecho está. Para volver a empezar, crea una partida nueva.
unused-quit = Puedes irte cuando quieras: cada jugada se guarda en cuanto la haces.

## Questions

which-way = ¿Hacia dónde?
# Not OR(), which would give "sur o oeste" for "sur u oeste".
which-way-of = ¿Hacia dónde? Puedes elegir: { $exits }.
which-thing = ¿Cuál: { OR($things) }?
which-code = ¿Qué código?
which-topic = ¿Sobre qué quieres preguntar?
which-thing-for-verb = { $verb ->
        [entrar] ¿Dónde quieres entrar?
       *[other] ¿Qué quieres { $verb }?
    }
which-thing-for-no-verb = ¿Qué quieres hacer?

## Help

help-commands =
    Escribe órdenes cortas, como estas:
      mirar (m), inventario (i), esperar (z), repetir (r)
      ir al norte (n), ir a LUGAR
      examinar OBJETO (x), tomar OBJETO, abrir OBJETO
      usar OBJETO, usar OBJETO con OBJETO
      marcar CÓDIGO en OBJETO
    Puedes dar varias a la vez: «toma todo y luego ve al norte».
help-putting = Para guardar algo, escribe «poner OBJETO en OBJETO». También puedes cerrar cosas.
help-talking = Para hablar, escribe «preguntar a ALGUIEN por ALGO».
help-verbs = Esta historia también entiende: { $verbs }.
help-hints = Escribe «pista» si necesitas una, y repítelo para saber más.

## What a player did, as the others read it

action-not-understood = (no se entiende)
action-go = { $exit ->
        [norte] ir al norte
        [sur] ir al sur
        [este] ir al este
        [oeste] ir al oeste
        [noreste] ir al noreste
        [noroeste] ir al noroeste
        [sureste] ir al sureste
        [suroeste] ir al suroeste
        [izquierda] ir a la izquierda
        [derecha] ir a la derecha
       *[other] ir hacia { $exit }
    }
action-go-somewhere = ir a alguna parte
action-on-thing = { $verb ->
        [entrar] entrar en { $name }
        [hablar] hablar con { $name }
       *[other] { $verb } { $name }
    }
action-on-two-things = { $verb ->
        [dar] dar { $name } a { $other }
        [mostrar] mostrar { $name } a { $other }
       *[other] { $verb } { $name } en { $other }
    }
action-on-something = { $verb } algo
action-code = marcar un código en { $name }
action-code-somewhere = marcar un código en algo
action-ask = preguntar a { $name } por { $topic }
action-ask-anything = preguntar a { $name } por algo
action-ask-anybody = preguntar por algo
action-hint-on = pista: { $topic }
action-then = { ", luego " }
