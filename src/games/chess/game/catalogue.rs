//! What beginners get wrong in a whole game of chess.
//!
//! A mistake with an effect changes the rules of some pieces. `mistaken` acts out the others.

use crate::games::Mistakes;
use crate::games::chess::rules::Role::{self, *};
use crate::games::chess::rules::RuleChange::*;
use crate::games::chess::rules::{Effect, RuleChanges};
use crate::games::model::{catalogue, habits};

const ALL_BUT_KING: [Role; 5] = [Queen, Rook, Bishop, Knight, Pawn];

catalogue! {
    effects: Effect;

    ["The screen"]
    ShadesSwapped: "light-and-dark-swapped",
        "light and dark squares were the other way round",
        "The top left square, a8, is light, and a light square is drawn as a hyphen.";
    LeftSquaresLight: "left-squares-turn-light",
        "every square that a piece has left were light",
        "An empty square's symbol depends on where it is. Work it out from the rank and the \
         file.";
    LeftSquaresDark: "left-squares-turn-dark",
        "every square that a piece has left were dark",
        "An empty square's symbol depends on where it is. Work it out from the rank and the \
         file.";

    ["Commands"]
    CapitalsRefused: "capitals-refused",
        "commands could be typed only in lower case",
        "Any letter may be typed in either case. Bring the whole line into one case before \
         you look at it.";
    NewlineKept: "newline-kept",
        "the newline at the end of a line were part of the command",
        "fgets keeps the newline, so a move arrives as five characters. Remove the newline \
         before you look at the line's length or compare it.";
    InvalidCalledIllegal: "invalid-called-illegal",
        "a line that is no command were an illegal move",
        "There are two messages. A line that does not even have the form of a command gets \
         Invalid input.";
    IllegalCalledInvalid: "illegal-called-invalid",
        "an illegal move were invalid input",
        "There are two messages. Two real squares always make a move, so a refusal of one is \
         Illegal move.";
    ScreenAfterMessage: "screen-after-message",
        "the whole screen had to follow a message",
        "A command prints the screen or a message, never both. Only the prompt follows a \
         message.";
    NoPromptAfterMessage: "no-prompt-after-message",
        "no prompt were needed after a message",
        "Print the prompt again after every message, so that the player knows whose turn it \
         is.";
    MovesOutOfTurn(&Role::ALL, &[MovesOutOfTurn]): "moves-out-of-turn",
        "a player could move the other player's pieces",
        "Before you look at how a piece moves, see whether it belongs to the player whose \
         turn it is.";
    IllegalMoveCostsTheTurn: "illegal-move-costs-the-turn",
        "an illegal move passed the turn to the other player",
        "Change the player only once a move has really been made.";

    ["Pawns"]
    PawnAlwaysStepsTwo(&[Pawn], &[AlwaysStepsTwo]): "pawn-always-steps-two",
        "a pawn could step two squares from any rank",
        "The double step is allowed only from the rank where that side's pawns begin.";
    PawnNeverStepsTwo(&[Pawn], &[NeverStepsTwo]): "pawn-never-steps-two",
        "a pawn could never step two squares",
        "From its first rank a pawn may step two squares. Check which row of your array that \
         is for each side.";
    PawnJumps(&[Pawn], &[Jumps]): "pawn-jumps",
        "a pawn could jump over a piece with its double step",
        "A double step needs two empty squares: the one where it ends and the one that it \
         crosses.";
    PawnStepsBack(&[Pawn], &[StepsBack]): "pawn-steps-backwards",
        "a pawn could step backwards",
        "The direction matters as well as the distance, and forwards is opposite for the two \
         sides.";
    PawnGoesBothWays(&[Pawn], &[StepsBack, TakesBack]): "pawn-goes-both-ways",
        "a pawn could step and capture backwards as well as forwards",
        "An absolute value hides the direction of a move. Forwards is opposite for the two \
         sides.";
    PawnTakesAhead(&[Pawn], &[TakesAhead, ChecksAhead]): "pawn-captures-straight-ahead",
        "a pawn could capture the piece straight in front of it",
        "A pawn goes straight ahead only onto an empty square. A capture changes its file by \
         exactly one.";
    PawnStepsOntoPieces(&[Pawn], &[TakesAhead, TakesTwoAhead]): "pawn-steps-onto-pieces",
        "a pawn's single and double steps could both capture",
        "A pawn goes straight ahead only onto an empty square, even if the piece there is the \
         other player's.";
    PawnTakesTwoAhead(&[Pawn], &[TakesTwoAhead]): "pawn-double-step-captures",
        "a pawn could capture with its double step",
        "A double step needs two empty squares: the one that it crosses and the one where it \
         ends.";
    PawnStepsDiagonally(&[Pawn], &[StepsDiagonally]): "pawn-steps-diagonally",
        "a pawn could step diagonally onto an empty square",
        "A pawn goes diagonally only to capture, so one of the other player's pieces must \
         stand there.";
    PawnTakesOneWay(&[Pawn], &[SignedColumns]): "pawn-captures-to-one-side",
        "a pawn could capture only towards file H",
        "A pawn captures to the left as well as the right, so the change of file can be \
         negative.";

    ["The other pieces"]
    KnightThreeSteps(&[Knight], &[AnyThreeSteps]): "knight-goes-any-three-squares",
        "a knight could also go three squares in a straight line",
        "Two distances that add up to three do not always make an L.";
    KnightOnlyTall(&[Knight], &[OnlyTwoRows]): "knight-misses-wide-moves",
        "a knight could go two ranks and one file, but not two files and one rank",
        "A knight has eight moves. The long side of its L can lie either way.";
    KnightHobbled(&[Knight], &[Hobbled]): "knight-cannot-jump",
        "a knight could be blocked by a piece next to it",
        "A knight jumps. Only the square where it lands matters.";
    BishopOneDiagonal(&[Bishop], &[OneDiagonal]): "bishop-knows-one-diagonal",
        "a bishop could move only parallel to the diagonal from a8 to h1",
        "On the other diagonal the row and the column change by the same amount, but with \
         opposite signs.";
    QueenNoDiagonals(&[Queen], &[NoDiagonals]): "queen-has-no-diagonals",
        "a queen moved only like a rook",
        "A queen has a bishop's moves as well as a rook's.";
    QueenOnlyDiagonals(&[Queen], &[OnlyDiagonals]): "queen-has-only-diagonals",
        "a queen moved only like a bishop",
        "A queen has a rook's moves as well as a bishop's.";
    KingEitherAxis(&[King], &[ExactlyOneRowOrColumn]): "king-range-joined-with-or",
        "a king could go any distance, so long as its rank or its file changed by one",
        "Both distances must be small at once. Look at how your two conditions are joined.";
    KingNoDiagonals(&[King], &[NoDiagonals]): "king-has-no-diagonals",
        "a king could not step diagonally",
        "A king has eight neighbours. In a diagonal step, both its rank and its file change.";
    KingTwoSquares(&[King], &[GoesTwoSquares]): "king-goes-two-squares",
        "a king could go two squares in any direction",
        "A king goes one square only. Look at the bound in your comparison.";
    RookJumps(&[Rook], &[Jumps]): "rook-jumps",
        "a rook could jump over other pieces",
        "Every square between the two ends of a rook's move must be empty.";
    BishopJumps(&[Bishop], &[Jumps]): "bishop-jumps",
        "a bishop could jump over other pieces",
        "Every square between the two ends of a bishop's move must be empty.";
    QueenJumps(&[Queen], &[Jumps]): "queen-jumps",
        "a queen could jump over other pieces",
        "Every square between the two ends of a queen's move must be empty.";
    NothingBlocks(&Role::SLIDERS, &[Jumps]): "path-never-checked",
        "rooks, bishops and queens could all jump over other pieces",
        "Only a knight jumps. For the others, look at every square between the two ends of \
         the move.";
    StraightPathUnchecked(&Role::SLIDERS, &[JumpsStraight]): "straight-path-never-checked",
        "pieces blocked the way along diagonals, but not along ranks and files",
        "Along a rank or a file, one coordinate is at its target from the start. Does your \
         loop still run then?";
    PathSkipsFirst(&Role::SLIDERS, &[JumpsFirstSquare]): "path-skips-first-square",
        "a rook, bishop or queen could jump over the piece right next to it",
        "Your walk along the path starts one square too late.";
    PathSkipsLast(&Role::SLIDERS, &[JumpsLastSquare]): "path-skips-last-square",
        "a rook, bishop or queen could jump over a piece just before its target",
        "Your walk along the path stops one square too soon.";
    PathIncludesTarget(&Role::SLIDERS, &[BlockedByTarget]): "path-includes-target",
        "rooks, bishops and queens could not capture",
        "Only the squares between the two ends must be empty. Your walk along the path goes \
         one square too far.";
    OnlyOwnSideBlocks(&Role::SLIDERS, &[JumpsEnemies]): "only-own-side-blocks",
        "a rook, bishop or queen could pass through the other player's pieces",
        "A piece of either side blocks the way.";
    TakesOwnSide(&Role::ALL, &[TakesFriends]): "captures-own-side",
        "a piece could capture one of its own side",
        "Look at what stands on the target square. No piece may land on its own side.";

    ["Captures"]
    LostUnderTheCaptor: "lost-units-under-the-captor",
        "captured pieces were listed under the player who took them",
        "Each list holds the pieces that its player has lost, so Player 1's letters are in \
         lower case.";
    OnlyLastLostKept: "only-last-lost-unit-kept",
        "each capture replaced the list of lost units",
        "Add each captured piece after those that are already in the list.";
    LostNewestFirst: "lost-units-newest-first",
        "lost units were listed with the newest first",
        "The lists are in order of capture, so a new piece goes at the end.";
    LostNeverListed: "lost-units-never-listed",
        "captured pieces never joined the lost units",
        "Note what stands on the target square before the moving piece overwrites it.";

    ["Check"]
    CheckNeverAnnounced: "check-never-announced",
        "Check! never had to be printed",
        "Print it just before the prompt whenever the player who is about to move is in \
         check.";
    DiscoveredCheckMissed: "discovered-check-missed",
        "only the piece that has just moved could give check",
        "A move can uncover an attack by another piece. Ask every piece whether it attacks \
         the king.";
    KingSafetyUntested(&Role::ALL, &[SafetyUntested]): "own-check-allowed",
        "a move could leave the mover's own king in check",
        "Try each move on a copy of the board, and refuse it if the mover is then in check.";
    PinsIgnored(&ALL_BUT_KING, &[SafetyTestedOnlyInCheck]): "pins-ignored",
        "a pinned piece could move away and expose its king",
        "Any piece's move can put its own king in check, so test every move, even when there \
         is no check yet.";
    KingWalksIntoCheck(&[King], &[SafetyUntested]): "king-steps-into-check",
        "a king could move onto an attacked square",
        "After a king's move, test the square where it now stands. If you store that square, \
         keep it up to date.";
    KingShieldsItself(&[King], &[SafetyTestedBeforeMoving]): "king-retreats-along-the-check",
        "a king could escape check by stepping back along the attacker's line",
        "Test the king's new square after the move is made. On the old board, the king itself \
         blocks the attack.";
    KnightGivesNoCheck(&[Knight], &[GivesNoCheck]): "knight-gives-no-check",
        "knights did not give check",
        "Your search for attackers must include the eight squares from which a knight could \
         reach the king.";
    PawnGivesNoCheck(&[Pawn], &[GivesNoCheck]): "pawn-gives-no-check",
        "pawns did not give check",
        "A pawn attacks the two squares diagonally ahead of it.";
    PawnChecksBackwards(&[Pawn], &[ChecksOnlyBack]): "pawn-checks-backwards",
        "pawns gave check backwards instead of forwards",
        "When you look for a pawn that attacks a king, use the pawn's direction, not that of \
         the king's side.";
    PawnChecksAhead(&[Pawn], &[ChecksAhead]): "pawn-checks-straight-ahead",
        "a pawn also gave check to a king straight in front of it",
        "A pawn attacks only the squares on which it could capture, not the one to which it \
         steps.";
    KingsMayTouch(&[King], &[GivesNoCheck]): "kings-may-touch",
        "the two kings could stand next to each other",
        "A king attacks its eight neighbours, so count it among the attackers.";

    ["Promotion"]
    NeverPromotes: "never-promotes",
        "a pawn stayed a pawn on the last rank",
        "Once the pawn has moved, put the piece that the fifth letter names in its place.";
    AlwaysQueen: "always-promotes-to-a-queen",
        "every promotion gave a queen",
        "The fifth letter says which piece the pawn becomes.";
    PromotedAlwaysWhite: "promoted-piece-always-white",
        "every promoted piece were White's",
        "The new piece belongs to the player who moved, so Black's needs a capital letter.";
    PromotedAsTyped: "promoted-piece-as-typed",
        "the case of the fifth letter chose the new piece's side",
        "The new piece belongs to the player who moved, however the letter was typed.";
    QueenWithoutLetter: "queen-without-fifth-letter",
        "a promotion without a fifth letter gave a queen",
        "A pawn's move to the last rank is illegal unless it names the new piece.";
    PawnWithoutLetter: "pawn-without-fifth-letter",
        "a pawn could reach the last rank without a fifth letter, and stay a pawn",
        "A pawn's move to the last rank is illegal unless it names the new piece.";
    SpareLetterIgnored: "spare-fifth-letter-ignored",
        "a fifth letter on an ordinary move could be ignored",
        "A move with a fifth letter is illegal unless a pawn promotes.";
    AnyMovePromotes: "any-move-promotes",
        "a fifth letter promoted any piece on any move",
        "A move with a fifth letter is illegal unless it takes a pawn to the last rank.";

    ["Checkmate and stalemate"]
    LoserWins: "loser-named-as-winner",
        "the checkmated player were the winner",
        "The player to move is the one who has lost. Name the other.";
    CheckmateMissed: "checkmate-missed",
        "checkmate were only a check",
        "After each move, see whether the next player has any move that leaves them out of \
         check.";
    MateLooksOnlyAtTheKing: "checkmate-looks-only-at-the-king",
        "a check were checkmate whenever the king itself cannot move",
        "Another piece may block the check or capture the attacker. Try the moves of every \
         piece.";
    StalemateMissed: "stalemate-missed",
        "the game went on after a stalemate",
        "Look for a legal move after every move, not only when there is a check.";
    StalemateCalledCheckmate: "stalemate-called-checkmate",
        "a stalemate were a checkmate",
        "With no legal move, the result depends on whether the player is in check.";

    ["Undo and redo"]
    UndoOnlyOnce: "undo-only-once",
        "only one move in a row could be undone",
        "The players may undo right back to the start, so keep every move, not only the last.";
    UndoKeepsTheTurn: "undo-keeps-the-turn",
        "an undo did not give the turn back",
        "After an undo, it is the turn of the player whose move was taken back.";
    UndoKeepsLostUnits: "undo-keeps-lost-units",
        "a piece stayed among the lost units when its capture was undone",
        "The lost units are part of what an undo restores.";
    UndoLosesTheCaptured: "undo-loses-captured-piece",
        "undoing a capture did not put the captured piece back on the board",
        "Remember what stood on the target square, and put it back there.";
    UndoKeepsThePromotion: "undo-keeps-promotion",
        "a promoted piece stayed promoted when its move was undone",
        "The piece that goes back is the one that set out, which was a pawn.";
    RedoListKept: "new-move-keeps-redo-list",
        "undone moves could still be redone after a new move",
        "A new legal move must empty the list of moves that could be redone.";
    RedoLimitKept: "new-move-keeps-redo-limit",
        "a new move replaced only one of the undone moves, and left the later ones to redo",
        "After a new legal move, your history must end at that move.";

    ["Saving and loading"]
    KingsSavedInWrongOrder: "kings-saved-in-wrong-order",
        "the white king's square came first in save.txt",
        "Line 9 is the black king's square, and line 10 is the white king's.";
    KingsSavedInLowerCase: "kings-saved-in-lower-case",
        "the kings' squares in save.txt had lower-case letters",
        "Lines 9 and 10 name their squares with a capital letter.";
    SaveAppends: "save-appends",
        "each save were added to the end of save.txt",
        "A save replaces the older file. Look at the mode in which you open it.";
    WhiteMovesAfterLoad: "white-moves-after-load",
        "it were always White's turn after a load",
        "The last line of save.txt says whose turn it is.";
    LoadKeepsTheTurn: "load-keeps-the-turn",
        "a load did not change whose turn it is",
        "The last line of save.txt says whose turn it is.";
    LoadKeepsLostUnits: "load-keeps-lost-units",
        "the lost units survived a load",
        "A load starts afresh, so empty both lists.";
    LoadCanBeUndone: "load-can-be-undone",
        "a load were a move that can be undone",
        "After a load there is nothing to undo: the loaded position is the first in the \
         history.";
    LoadKeepsHistory: "load-keeps-history",
        "moves from before a load could still be undone and redone",
        "After a load there is nothing to undo or redo, so empty the history.";
}

habits! {
    /// Undo and redo replay moves, where other programs restore whole positions.
    HistoryHoldsMoves: UndoKeepsTheTurn, UndoKeepsLostUnits, UndoLosesTheCaptured,
        UndoKeepsThePromotion;
    /// A move is judged by whose turn it is, not by whose piece it is.
    PlayerGivesTheColour: MovesOutOfTurn;
    /// A pawn's double step uses the code that tests a rook's path.
    DoubleStepWalksThePath: NothingBlocks, StraightPathUnchecked, PathSkipsFirst, PathSkipsLast;
    /// Check is found without the code that tests a move.
    CheckHasItsOwnCode: PawnGoesBothWays, PawnTakesAhead, PawnTakesOneWay, KnightThreeSteps,
        KnightOnlyTall, KnightHobbled, BishopOneDiagonal, QueenNoDiagonals, QueenOnlyDiagonals,
        KingEitherAxis, KingNoDiagonals, KingTwoSquares, RookJumps, BishopJumps, QueenJumps,
        PathIncludesTarget, OnlyOwnSideBlocks, NothingBlocks, StraightPathUnchecked, PathSkipsFirst,
        PathSkipsLast;
}

/// How the mistakes change the rules.
pub fn changes(mistakes: Mistakes) -> RuleChanges {
    let made = Mistake::EFFECTS.iter().filter(|(mistake, _)| mistakes.has(*mistake));
    let mut all =
        made.fold(RuleChanges::NONE, |all, (_, (roles, changes))| all.with(roles, changes));
    if mistakes.has(Habit::CheckHasItsOwnCode) {
        all = all.with(&[King, Queen, Rook, Bishop, Knight], &[ChecksRightly]);
        if !mistakes.has(Mistake::PawnChecksAhead) && !mistakes.has(Mistake::PawnChecksBackwards) {
            all = all.with(&[Pawn], &[ChecksRightly]);
        }
    }
    if mistakes.has(Habit::DoubleStepWalksThePath) {
        all = all.with(&[Pawn], &[Jumps]);
    }
    all
}
