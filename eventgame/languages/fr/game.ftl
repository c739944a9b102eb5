### French, model-translated: no native speaker has reviewed it. The English file says what each placeholder holds.
### It says "tu". The spaces before high punctuation and inside guillemets are no-break spaces.
### "l’" and "les" show no gender, so each sentence that agrees has a wording that needs none.

## Names

# An article cannot be guessed, so a name that has none stays bare.
name-with-article = { $name }
name-unknown = cela
name-default-player = Joueur { $number }
name-other-hints = Autre chose

## The names of exits and buttons whose ids are these

direction-north = nord
direction-south = sud
direction-east = est
direction-west = ouest
direction-northeast = nord-est
direction-northwest = nord-ouest
direction-southeast = sud-est
direction-southwest = sud-ouest
direction-up = haut
direction-down = bas
direction-in = dedans
direction-out = dehors
direction-left = gauche
direction-right = droite

## The built-in verbs, as on a button

verb-look = regarder
verb-inventory = inventaire
verb-hint = indice
verb-help = aide
verb-again = encore
verb-go = aller
verb-examine = examiner
verb-take = prendre
verb-open = ouvrir
verb-close = fermer
verb-use = utiliser
verb-enter = entrer
verb-wait = attendre
verb-ask = interroger

## The match

player-joined = { $name } rejoint la partie.
edition-changed = Le jeu est passé à la version { $revision }. Ta progression est conservée.
player-left = { $name } a quitté l’équipe.
host-called = Le maître du jeu a été appelé.
contest-ended = Le concours est terminé.
time-paused = Le chrono est arrêté.
time-resumed = Le chrono repart.
time-added = Ton équipe a reçu du temps en plus.
time-up = Le temps est écoulé.
time-overtime = Le temps est écoulé, mais tu peux continuer.
time-penalty = Cela te coûte { $seconds ->
        [one] { $seconds } seconde
       *[other] { $seconds } secondes
    }.
ending-won = Fin. Tu as gagné !
ending-lost = Fin. Tu as perdu.

## Descriptions

room-dark = Il fait trop sombre pour y voir.
room-things = Tu vois : { $things }.
room-exits = Sorties : { $exits }.
exit-shut = { $exit } (passage fermé)
entry-open = { $name } ({ $name-gender ->
        [masculine] ouvert
        [feminine] ouverte
       *[unknown] c’est ouvert
    })
entry-inside = { $name } ({ $place ->
        [in] dans { $holder }
        [on] sur { $holder }
       *[with] avec { $holder }
    })
entry-open-inside = { $name } ({ $name-gender ->
        [masculine] ouvert
        [feminine] ouverte
       *[unknown] c’est ouvert
    }, { $place ->
        [in] dans { $holder }
        [on] sur { $holder }
       *[with] avec { $holder }
    })
contents = { $place ->
        [in] Dans { $holder } : { $things }.
        [on] Sur { $holder } : { $things }.
       *[with] Avec { $holder } : { $things }.
    }
carrying = Tu as sur toi : { $things }.
carrying-nothing = Tu n’as rien sur toi.
nothing-special = { CAPITAL($thing) } { $thing-number ->
        [plural] n’ont
       *[singular] n’a
    } rien de particulier.
nothing-special-in-scenery = Tu ne remarques rien de particulier.
topics = Sujets à aborder : { $topics }.
lock-buttons = Boutons : { $choices }.
lock-dial = Molette { $number } : { $choices }.
lock-dials-alike = Molettes : { $count }, chacune avec { $choices }.

## What comes of a command

done = C’est fait.
taken = Tu prends { $thing }.
opened = Tu ouvres { $thing }.
closed = Tu fermes { $thing }.
unlocked = Tu déverrouilles { $thing }.
put = { $place ->
        [on] Tu poses { $thing } sur { $holder }.
       *[in] Tu mets { $thing } dans { $holder }.
    }
waited = Le temps passe.
gained = Tu as maintenant : { $things }.
found = Tu vois maintenant : { $things }.
found-inside = À l’intérieur : { $things }.
lock-cooling = Après tant de codes faux, { $thing } { $thing-number ->
        [plural] n’en accepteront
       *[singular] n’en acceptera
    } plus pendant { $seconds ->
        [one] { $seconds } seconde
       *[other] { $seconds } secondes
    }.
left-undone = Reste à faire : { $commands }.
left-undone-rest = Le reste de la ligne n’a pas été joué.

## Hints

hint = Indice : { $text }
hint-stage = Indice { $stage } sur { $stages } : { $text }
hint-on-topic = Indice ({ $topic }) : { $text }
hint-stage-on-topic = Indice { $stage } sur { $stages } ({ $topic }) : { $text }
hint-unknown = Un indice est donné.
hint-which = Sur quoi veux-tu un indice ? Tape « indice » suivi de l’un de ces sujets, ou de son numéro :
hint-not-on-that = Pas d’indice là-dessus pour l’instant. Tape « indice » suivi de l’un de ces sujets, ou de son numéro :

## Refusals

refused-finished = L’histoire est terminée.
refused-not-understood = Je ne connais pas cette commande. Essaie un verbe et un objet, ou tape « aide ».
refused-ambiguous = De quoi parles-tu ?
refused-not-here = Tu ne vois rien de tel ici.
refused-in-the-dark = Il fait trop sombre pour trouver quoi que ce soit.
refused-same-thing = Il faut pour cela deux objets différents.
refused-not-held = Il faudrait d’abord prendre { $thing }.
refused-rule = Tu ne peux pas faire ça.
refused-no-exit = Tu ne peux pas aller par là.
refused-exit-shut = Ce passage est fermé.
refused-fixed = Tu ne peux pas emporter { $thing }.
refused-already-held = Tu as déjà { $thing }.
refused-not-openable = Tu ne peux pas ouvrir { $thing }.
refused-already-open = { $thing-gender ->
        [masculine] { CAPITAL($thing) } est déjà ouvert.
        [feminine] { CAPITAL($thing) } est déjà ouverte.
       *[unknown] C’est déjà ouvert.
    }
refused-locked = { $thing-gender ->
        [masculine] { CAPITAL($thing) } est verrouillé.
        [feminine] { CAPITAL($thing) } est verrouillée.
       *[unknown] Une serrure t’empêche d’ouvrir { $thing }.
    }
refused-no-keypad = Il n’y a pas de quoi taper un code sur { $target }.
refused-wrong-key = Cela n’ouvre pas { $target }.
refused-wrong-code = Ce code n’ouvre pas { $target }.
refused-not-ready = Cela n’ouvre pas { $target }.
refused-nothing-happens = Il ne se passe rien.
refused-second-guess = Essaie un seul code à la fois.
refused-cooling = Celui-ci n’a pas été essayé.
refused-not-a-number = Il faut un nombre. Écris-le en chiffres, sans rien d’autre.
refused-no-topic = Tu poses la question à { $thing }, sans rien apprendre.
refused-full = Il n’y a plus de place pour { $thing }.
refused-closed = Il faudrait d’abord ouvrir { $target }.
refused-already-closed = { $thing-gender ->
        [masculine] { CAPITAL($thing) } est déjà fermé.
        [feminine] { CAPITAL($thing) } est déjà fermée.
       *[unknown] C’est déjà fermé.
    }
refused-not-closable = Tu ne peux pas fermer { $thing }.
refused-no-hint = Il n’y a pas d’indice pour l’instant.
refused-invariant = L’erreur vient de l’histoire, pas de toi : cette commande violerait son invariant « { $invariant } ».

## Advice that may follow a refusal

advice-code = Pour essayer un code, écris « taper CODE sur { $name } ».
advice-use = Essaie d’utiliser { $thing } sur autre chose.
advice-verb-alone = Essaie « { $verb } », sans rien d’autre.
advice-take = Tu pourrais prendre { OR($things) }.
# With no article to go by, "de" might need eliding: "d’Anne".
advice-meant-thing = { $thing-number ->
        [unknown] Tu veux dire { $thing } ?
       *[other] Tu veux parler de { $thing } ?
    }

## Text that was not understood

unclear-misspelt = Je ne connais pas ce mot. Tu veux dire « { $word } » ?
unclear-no-keypad = Il n’y a rien ici sur quoi taper un code.
unclear-no-code = Précise quel code, et où : « taper CODE sur OBJET ».
unclear-already-there = Tu y es déjà.
unclear-not-there = C’est à côté. Vas-y d’abord.
unclear-moved-on = L’équipe a déjà quitté ce lieu, alors tu ne vas pas plus loin.
unclear-extra-words = Certains de ces mots m’échappent, alors je n’ai rien fait.
unclear-some-words = J’ai compris « { $understood } », mais pas « { $words } », alors je n’ai rien fait.
unclear-all-words = Je n’ai pas compris « { $words } », alors je n’ai rien fait.
unclear-words-round-code = Je n’ai rien essayé, car certains de ces mots ne font peut-être pas partie du code. Écris-le seul, ou entre guillemets.
unclear-scenery = Tu n’y trouves rien d’utile pour l’instant.
unclear-question = Je ne peux pas répondre à cela. Essaie d’examiner quelque chose, ou tape « indice ».
unclear-nothing-to-repeat = Il n’y a encore rien à répéter.
unclear-nothing-to-take = Il n’y a rien à prendre ici.
unclear-one-at-a-time = Une chose à la fois, s’il te plaît.

## Replies to the [unused_verbs] of words.toml

unused-drop = Inutile de poser quoi que ce soit. Tu peux porter tout ce que tu trouves.
unused-close = Inutile de fermer quoi que ce soit.
unused-push = Cela ne mène à rien. Essaie d’examiner les objets, ou d’en utiliser un sur un autre.
unused-push-at-keypad = Cela ne mène à rien. Pour essayer un code, écris « taper CODE sur OBJET ».
unused-break = La force ne résoudra rien ici.
unused-talk = Personne ne répond.
unused-listen = Tu ne remarques rien de plus ainsi.
unused-eat = Ce n’est pas le moment.
unused-wear = Inutile d’enfiler ou d’enlever quoi que ce soit.
unused-leave = Tu n’es pas dedans.
unused-save = Chaque coup est enregistré dès que tu le joues.
unused-undo = Ce qui est fait est fait. Pour recommencer, lance une nouvelle partie.
unused-quit = Tu peux partir quand tu veux : chaque coup est enregistré dès que tu le joues.

## Questions

which-way = Par où ?
which-way-of = Par où : { OR($exits) } ?
which-thing = Tu veux dire { OR($things) } ?
which-code = Quel code ?
which-topic = Quel sujet veux-tu aborder ?
which-thing-for-verb = { $verb ->
        [entrer] Entrer où ?
       *[other] { CAPITAL($verb) } quoi ?
    }
which-thing-for-no-verb = Que veux-tu faire ?

## Help

help-commands =
    Tape des commandes courtes, par exemple :
      regarder (r), inventaire (i), attendre (z), encore (g)
      aller au nord (n), aller dans LIEU
      examiner OBJET (x), prendre OBJET, ouvrir OBJET
      utiliser OBJET, utiliser OBJET sur OBJET
      taper CODE sur OBJET
    Tu peux en donner plusieurs à la fois : « prends tout, puis va au nord ».
help-putting = Pour ranger quelque chose, tape « mettre OBJET dans OBJET ». Tu peux aussi fermer ce qui est ouvert.
help-talking = Pour parler, tape « interroger PERSONNE sur SUJET ».
help-verbs = Cette histoire comprend aussi : { $verbs }.
help-hints = Tape « indice » pour un coup de pouce, et recommence pour en savoir plus.

## What a player did, as the others read it

action-not-understood = (commande incomprise)
action-go = { $exit ->
        [nord] aller au nord
        [sud] aller au sud
        [est] aller à l’est
        [ouest] aller à l’ouest
        [nord-est] aller au nord-est
        [nord-ouest] aller au nord-ouest
        [sud-est] aller au sud-est
        [sud-ouest] aller au sud-ouest
        [haut] aller en haut
        [bas] aller en bas
        [dedans] aller dedans
        [dehors] aller dehors
        [gauche] aller à gauche
        [droite] aller à droite
       *[other] aller vers { $exit }
    }
action-go-somewhere = aller quelque part
action-on-thing = { $verb ->
        [entrer] entrer dans { $name }
        [parler] parler à { $name }
        [appuyer] appuyer sur { $name }
       *[other] { $verb } { $name }
    }
action-on-two-things = { $verb ->
        [donner] donner { $name } à { $other }
        [montrer] montrer { $name } à { $other }
       *[other] { $verb } { $name } sur { $other }
    }
action-on-something = { $verb } quelque chose
action-code = taper un code sur { $name }
action-code-somewhere = taper un code quelque part
action-ask = { $topic-number ->
        [unknown] interroger { $name } sur { $topic }
       *[other] parler à { $name } de { $topic }
    }
action-ask-anything = poser une question à { $name }
action-ask-anybody = poser une question
action-hint-on = indice : { $topic }
action-then = { ", puis " }
