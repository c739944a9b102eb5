### French, model-translated: no native speaker has reviewed it. What the pages and the terminal say round a game.
### The spaces before high punctuation and inside guillemets are no-break spaces.

## Errors, by their codes in docs/protocol.md

error-bad-message = Le serveur n’a pas compris.
error-too-large = C’est trop long pour être envoyé.
error-too-long = C’est trop long. Essaie plus court.
error-unsupported-protocol = Ce serveur est d’une autre version. Recharge la page.
error-unknown-game = Ce serveur ne propose pas ce jeu.
error-bad-options = Impossible de lancer le jeu avec ces choix.
error-bad-invite = Cette invitation ne correspond à aucune partie sur ce serveur.
error-bad-token = Cette partie n’est plus sur ce serveur.
error-not-seated = Commence par lancer ou rejoindre une partie.
error-already-seated = Tu es déjà dans une partie.
error-watching = Tu ne fais que regarder cette partie.
error-bad-command = Le jeu n’a pas compris.
error-duplicate = Ce coup a déjà été joué.
error-out-of-order = Ce coup est arrivé dans le désordre. Réessaie.
error-match-full = Cette partie est complète.
error-log-full = Cette partie a atteint le nombre de coups permis par le serveur.
error-too-many-matches = Trop de parties ont été lancées d’ici. Attends un peu, puis réessaie.
error-server-full = Le serveur est plein. Attends un peu, puis réessaie.
error-timeout = La connexion était trop lente et a été fermée.
error-too-slow = La connexion avait pris trop de retard et a été fermée.
error-replaced = Cette partie est maintenant ouverte dans un autre onglet ou sur un autre appareil.
error-shutting-down = Le serveur s’arrête. Ta partie est enregistrée.
error-storage = Le serveur ne peut pas enregistrer pour l’instant.
error-locked = Un autre programme utilise la sauvegarde de cette partie.
error-unloadable = Impossible de charger la sauvegarde de cette partie.
error-moved = Tu as changé d’équipe.
error-not-running = Le jeu n’est pas en cours pour le moment.
error-no-hints-left = Ton équipe n’a plus d’indices. Tu peux appeler le maître du jeu.
error-internal = Un problème est survenu sur le serveur.

## The terminal

# Words that a player types. The English ones work too.
terminal-word-quit = quitter
terminal-word-who = qui
terminal-word-invite = inviter
terminal-word-save = sauvegarder
terminal-advice-alone = Tape « aide » si tu en as besoin, ou « quitter ».
terminal-advice-connected = Tape « aide », « inviter », « qui » ou « quitter ». Chaque coup est enregistré.
terminal-advice-chat = Pour parler à ton équipe, commence la ligne par « @ » et une espace.
terminal-saved-in = Chaque coup est enregistré dans { $file }.
terminal-not-saved = Cette partie n’est pas enregistrée ; --save FICHIER permettrait de la garder.
terminal-notice = Message du maître du jeu : { $text }
terminal-waiting = Tu es dans l’équipe { $team }. Attends le départ.
terminal-time-left = Temps restant : { $time }.
terminal-word-time = temps
terminal-word-pause = pause
terminal-who = En jeu : { $players }. Dans le public : { $watchers }.
terminal-player-away = { $name } (hors ligne)
terminal-player-back = { $name } est de retour.
terminal-player-left = { $name } a quitté la partie.
terminal-watchers = Dans le public : { $watchers }.
terminal-server-gone = Le serveur ne répond plus. On attend son retour ; ta partie est enregistrée.
terminal-cannot-save = Le serveur ne peut pas enregistrer pour l’instant. Ton coup sera joué dès que possible.
terminal-connected-again = Connexion rétablie.
terminal-rewound = La copie de cette partie sur le serveur est plus ancienne que ce que tu as vu en dernier.
terminal-unanswered = Le serveur n’a pas répondu à tes dernières commandes : elles n’ont peut-être pas été jouées.
terminal-invite-play = Pour jouer :
terminal-invite-watch = Pour regarder :
terminal-invite-refused = Seule la personne qui a lancé la partie peut en inviter d’autres.

## Every page

page-close = Fermer
page-unreachable = Le serveur est injoignable.
page-other-games = Autres jeux
page-try-again = Réessayer

## The home page

home-tagline = Des pièces fermées à clé et des témoins qui mentent. Chaque coup est aussitôt enregistré.
home-your-name = Ton nom
home-your-name-note = visible par les autres
home-new-game = Nouvelle partie
home-loading = Recherche des jeux du serveur…
home-unreachable = Le serveur est injoignable ou ne reconnaît pas ce site. Nouvel essai…
home-kind = { $kind ->
        [story] histoire
        [mystery] enquête
       *[other] { $kind }
    }
home-author = Par { $author }
home-play = Jouer
home-play-game = Jouer : { $title }
home-starting = Lancement…
home-carry-on = Reprendre
home-finished = Parties terminées
home-show-all = Voir les { $count }
home-seat-player = sous le nom { $name }
home-seat-watcher = dans le public
home-seat-won = gagnée
home-seat-lost = perdue
home-forget = Oublier { $title }
home-forget-question = Oublier { $title } ?
home-forget-warning = Ce navigateur garde la clé de ta place. La partie restera sur le serveur, mais sans cette clé tu ne pourras pas y revenir.
home-forget-yes = L’oublier
home-forget-no = La garder

## The mystery's card on the home page

mystery-blurb = Déduis des témoignages où se trouvait chacun, et donc qui était seul avec la victime.
mystery-new-case = Nouvelle affaire
mystery-daily-case = Affaire du jour
mystery-lesson = Apprendre à jouer
mystery-starting = Audition des témoins…
mystery-theme = Thème
mystery-difficulty = Difficulté
mystery-tier = { $tier ->
        [easy] Facile
        [medium] Moyen
        [hard] Difficile
       *[expert] Expert
    }
mystery-tier-note = { $tier ->
        [easy] Six sur six. Chaque témoin dit où il était.
        [medium] Sept sur sept. Ils parlent les uns des autres.
        [hard] Huit sur huit. L’un d’eux ment.
       *[expert] Neuf sur neuf. Un menteur, et un seul indice de lieu.
    }

## The pages that a link opens

invitation-title = Tu as une invitation
invitation-to-play = { $host } t’invite à jouer à « { $title } ».
invitation-players = Déjà dans la partie : { AND($players) }.
invitation-finished = Cette partie est terminée. Demande un lien pour la suivante.
invitation-join = Rejoindre la partie
invitation-join-again = Rejoindre sous un autre nom
invitation-return = Reprendre sous le nom { $name }
invitation-already-seated = Tu as déjà une place dans cette partie.
invitation-joining = On frappe à la porte…
seat-link-title = Ta place
stranger-title = Ce n’est pas ta place
stranger-reason = Ce navigateur n’a pas la clé de cette partie.
stranger-advice = Pour partager une partie, la personne qui l’a lancée envoie un lien depuis « Inviter ». L’adresse de la page n’ouvre rien.
stranger-see-games = Voir les jeux

## Round every match

match-all-games = Tous les jeux
match-opening = Ouverture de ta partie…
match-watching = Tu regardes cette partie.
match-earlier-moves = Les coups précédents sont enregistrés, mais pas affichés.
match-rewound = Le serveur est revenu à une sauvegarde plus ancienne de cette partie.
match-no-storage = Ce navigateur ne garde aucune donnée : si tu quittes la page, tu perdras ta place.
match-offline = Reconnexion… Tes coups sont conservés.
match-connecting = Connexion…
match-play-here = Jouer ici
moves-waiting = En attente : { $moves }
moves-waiting-count = { $count ->
        [one] { $count } coup en attente.
       *[other] { $count } coups en attente.
    }
moves-wait-for-last = Attends que ton dernier coup soit joué.
moves-just-changed = Quelqu’un de ton équipe vient de bouger. Regarde d’abord.
moves-dropped = Un coup n’a pas été joué, car la partie avait avancé.
moves-dropped-named = Pas joué, car la partie avait avancé : { $move }
transcript-title = Historique
transcript-teammate = { $name } : { $action }
transcript-newer = Nouveaux coups
command-label = Tape une commande
command-placeholder = Tape une commande ou « aide »
command-send = Envoyer
chat-title = Discussion d’équipe
chat-unread = { $count ->
        [one] Discussion d’équipe : { $count } nouveau message
       *[other] Discussion d’équipe : { $count } nouveaux messages
    }
chat-note = Seule l’équipe peut lire ces messages. Ils sont enregistrés avec la partie.
chat-label = Écris à ton équipe

## A player's side of a contest, and the countdown

join-have-code = Tu as un code ?
join-go = Entrer
join-title = Rejoindre un concours
join-bad-code = Ce code n’ouvre aucun concours. Vérifie-le, ou demande si le concours est terminé.
join-new-team = Nom d’une nouvelle équipe
join-or-new-team = Ou le nom d’une nouvelle équipe
join-players = { $count ->
        [one] { $count } personne
       *[other] { $count } personnes
    }
join-full = complète
join-team = Rejoindre l’équipe
join-begun = Le concours a commencé. Pour rejoindre une équipe qui joue, demande à cette équipe ou au maître du jeu.
join-team-full = Cette équipe est complète. Choisis-en une autre, ou crées-en une.
join-team-playing = Cette équipe joue déjà. Demande-lui, ou au maître du jeu, de te faire entrer.
contest-your-team = Ton équipe
contest-waiting = En attente du départ
contest-waiting-note = Le jeu commencera ici tout seul.
contest-paused = En pause
contest-paused-note = Le maître du jeu a arrêté le chrono. Le jeu reviendra quand il repartira.
contest-time-up = Le temps est écoulé
contest-time-up-note = Si ton équipe reçoit du temps en plus, le jeu reviendra ici.
contest-over = Le concours est terminé
contest-hints-left = { $count ->
        [one] Il reste { $count } indice à ton équipe.
       *[other] Il reste { $count } indices à ton équipe.
    }
contest-hint-cost = Chaque indice ajoute { $seconds } s à ton temps.
contest-moved = Tu es maintenant dans l’équipe { $team }.
contest-seat-taken = Cet appareil n’a plus de place dans le concours. Demande au maître du jeu.
contest-join-again = Rejoindre à nouveau
call-title = Appeler le maître du jeu
call-title-waiting = Appeler le maître du jeu : ton appel est en attente
call-reason = À quel sujet ? (facultatif)
call-send = Appeler
call-sending = Appel en cours…
call-waiting = Ton appel attend le maître du jeu.
announcement-message = Du maître du jeu
announcement-hint = Un indice du maître du jeu
announcement-alarm = Le temps passe
announcement-done = Compris
clock-time-left = Temps restant
clock-pause = Arrêter le chrono
clock-resume = Relancer le chrono
clock-not-started = Le chrono part à ton premier coup.

## Who is in a match, and its links

people-title = Dans cette partie
people-invite = Inviter
people-count = { $count } ici
people-you = toi
people-here = ici
people-away = hors ligne
people-watching = { $count } dans le public
people-cannot-invite = Seule la personne qui a lancé la partie peut en inviter d’autres.
link-play = Lien pour jouer
link-play-note = Quiconque l’ouvre obtient sa propre place dans cette partie.
link-play-copy = Copier le lien pour jouer
link-watch = Lien pour regarder
link-watch-note = Quiconque l’ouvre voit tous les coups, sans pouvoir en jouer.
link-watch-copy = Copier le lien pour regarder
link-resume = Lien vers ta place
link-resume-note = Ouvre-le sur un autre appareil, ou garde-le au cas où ce navigateur l’oublierait. Quiconque l’a peut jouer à ta place.
link-resume-copy = Copier le lien vers ta place
link-copy = Copier
link-copied = Copié.
link-selected = Le lien est sélectionné : tu peux le copier.
link-qr-code = Code QR
link-qr-code-of = Code QR : { $link }
link-only-local = Ces liens ne marchent que sur cet ordinateur, car leur adresse est { $host }. Pour d’autres appareils, lance le serveur avec { $flag } et ouvre cette page à l’adresse qu’il affiche.

## A story's page. $thing is a name as the story writes it, $verb is what players call a verb, and $id is that verb's id.

story-blurb = Observe, ramasse des objets et trouve ton chemin. En solo, ou à plusieurs dans les mêmes pièces.
story-room = Le lieu
story-lists = Ce que tu peux faire
story-exits = Aller
story-here = Ici
story-held = Sac
story-list-more = En voir { $count } de plus
story-list-fewer = En voir moins
story-no-exits = Aucune issue en vue.
story-no-things = Rien de notable.
story-too-dark = Il fait trop sombre pour y voir.
story-nothing-held = Rien pour l’instant.
story-exit-shut = { $exit } (passage fermé)
# After the name of a thing that is open, whatever its gender.
story-thing-open = (accès libre)
story-won = Fin. Tu as gagné.
story-lost = Fin. Tu as perdu.
story-play-again = Rejouer
story-continue = Continuer
story-cancel = Annuler
story-waiting = En attente du serveur…
story-verbs = Actions
story-verb-on-thing = { CAPITAL($verb) } : { $thing }
story-pair-verb = { $id ->
        [use] Utiliser sur…
       *[other] { CAPITAL($verb) }…
    }
story-pair-question = { $id ->
        [use] Sur quoi utiliser { $thing } ?
        [give] À qui donner { $thing } ?
        [show] À qui montrer { $thing } ?
       *[other] { CAPITAL($verb) } : { $thing }. Choisis l’autre objet.
    }
story-action-with-code = { $action } : { $code }
story-mute = Couper le son
story-play-sound = Écouter le son : { $caption }
close-up-use-on-it = Utiliser dessus
close-up-offer = Montrer ou donner
close-up-put-in = Mettre dedans
close-up-put-on = Poser dessus
close-up-place = Choisis un objet, puis sa place
close-up-place-where = À quel endroit ?
close-up-in-it = Dedans
close-up-on-it = Dessus
close-up-back = Retour : { $thing }
close-up-out-of-reach = Ce n’est plus à ta portée.
close-up-topics = Sujets à aborder
close-up-other-topic = Aborder un autre sujet
close-up-ask = Demander
# The page types this for the player, so it must be a command that words.toml reads.
close-up-typed-question = interroger { $thing } sur { $topic }
lock-enter-code = Saisir un code…
lock-code = Code
lock-type-code = Tape le code
lock-submit = Valider
lock-erase = Effacer
lock-minus = Moins
lock-decimal-mark = Virgule
lock-type-instead = Le taper au clavier
lock-use-instead = Revenir à la serrure
lock-pressed = Boutons déjà pressés
lock-press-in-order = Appuie sur les boutons dans l’ordre.
lock-press-any-order = Appuie sur les boutons, peu importe l’ordre.
lock-dial-name = Molette { $number }
lock-dial-forward = Avancer la molette { $number }
lock-dial-back = Reculer la molette { $number }
lock-countdown = Réessaie dans { $seconds } s.
lock-tried = Déjà essayés
notebook-title = Carnet
notebook-empty = Les images, les documents et les sons que tu examines sont gardés ici, pour y revenir quand tu veux.
notebook-all-notes = Toutes les notes
notebook-earlier = Aspect précédent
notebook-pin = Garder près de la serrure
notebook-pinned = Près de la serrure
zoom-title = Agrandissement
zoom-room = Agrandir le lieu
zoom-picture = Agrandir l’image
zoom-document = Agrandir le document
zoom-in = Agrandir
zoom-out = Réduire
hints-title = Indice
hints-question = Sur quoi veux-tu un indice ?
hints-next = Dis-m’en plus
hints-other-topic = Choisir un autre sujet

## The projector of a contest, and the host's quick answer to a call for help

projector-go-to = Va sur
projector-type-code = et tape le code
projector-time-left = Temps restant
projector-waiting = En attente du départ
projector-paused = En pause
projector-time-up = Temps écoulé
projector-ended = Le concours est terminé
projector-leaderboard = Classement
projector-teams = { $count ->
        [one] { $count } équipe
       *[other] { $count } équipes
    }
projector-no-teams = Aucune équipe pour l’instant.
projector-playing = En jeu
projector-finished = Terminé
projector-away = Le serveur est injoignable. Reconnexion…
projector-gone = Ce lien n’ouvre aucun concours sur ce serveur.
host-on-my-way = J’arrive.

## An exported game, which has no server.

export-loading = Chargement du jeu…
export-not-loaded = Le jeu n’a pas pu être chargé. Vérifie la connexion, et que ce navigateur est à jour.
export-needs-host = Cette page a besoin d’un hébergeur et ne fonctionne pas depuis un dossier. Pour jouer depuis un fichier, exporte le jeu en un seul fichier .html.
export-licences = Licences
saves-title = Sauvegarde
saves-kept = Chaque coup est enregistré dans ce navigateur. Pour garder une copie, continuer ailleurs ou signaler un bogue, télécharge la sauvegarde.
saves-not-kept = Ce navigateur ne peut pas enregistrer la partie. Télécharge la sauvegarde avant de partir.
saves-download = Télécharger la sauvegarde
saves-load = Charger une sauvegarde
saves-too-large = Ce fichier est trop gros pour être une sauvegarde.
saves-damaged = Ce fichier ne se charge pas comme une sauvegarde : { $cause }.
saves-other-game = C’est la sauvegarde d’un autre jeu, « { $title } ».
saves-not-one-player = Cette sauvegarde est celle d’une équipe de concours, ou n’a pas de joueur : elle ne peut pas être jouée ici.
saves-gone = Ce navigateur n’a plus cette sauvegarde.
saves-forget-warning = La sauvegarde est effacée de ce navigateur. C’est définitif.
