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
