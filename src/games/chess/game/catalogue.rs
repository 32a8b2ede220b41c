//! What beginners get wrong in a whole game of chess.

use crate::games::Mistakes;
use crate::games::chess::rules::Flaw::{self, *};
use crate::games::chess::rules::Flaws;
use crate::games::chess::rules::Role::{self, *};
use crate::games::model::catalogue;

catalogue!(Mistake {
    ShadesSwapped: "light-and-dark-swapped", "The screen",
        "light and dark squares were the other way round",
        "The top left square, a8, is light, and a light square is drawn as a hyphen.";
    LeftSquaresLight: "left-squares-turn-light", "The screen",
        "every square that a piece has left were light",
        "An empty square's symbol depends on where it is. Work it out from the rank and the \
         file.";
    LeftSquaresDark: "left-squares-turn-dark", "The screen",
        "every square that a piece has left were dark",
        "An empty square's symbol depends on where it is. Work it out from the rank and the \
         file.";

    CapitalsRefused: "capitals-refused", "Commands",
        "commands could be typed only in lower case",
        "Any letter may be typed in either case. Bring the whole line into one case before \
         you look at it.";
    InvalidCalledIllegal: "invalid-called-illegal", "Commands",
        "a line that is no command were an illegal move",
        "There are two messages. A line that does not even have the form of a command gets \
         Invalid input.";
    IllegalCalledInvalid: "illegal-called-invalid", "Commands",
        "an illegal move were invalid input",
        "There are two messages. Two real squares always make a move, so a refusal of one is \
         Illegal move.";
    ScreenAfterMessage: "screen-after-message", "Commands",
        "the whole screen had to follow a message",
        "A command prints the screen or a message, never both. Only the prompt follows a \
         message.";
    NoPromptAfterMessage: "no-prompt-after-message", "Commands",
        "no prompt were needed after a message",
        "Print the prompt again after every message, so that the player knows whose turn it \
         is.";
    MovesOutOfTurn: "moves-out-of-turn", "Commands",
        "a player could move the other player's pieces",
        "Before you look at how a piece moves, see whether it belongs to the player whose \
         turn it is.";
    IllegalMoveCostsTheTurn: "illegal-move-costs-the-turn", "Commands",
        "an illegal move passed the turn to the other player",
        "Change the player only once a move has really been made.";

    PawnAlwaysStepsTwo: "pawn-always-steps-two", "Pawns",
        "a pawn could step two squares from any rank",
        "The double step is allowed only from the rank where that side's pawns begin.";
    PawnNeverStepsTwo: "pawn-never-steps-two", "Pawns",
        "a pawn could never step two squares",
        "From its first rank a pawn may step two squares. Check which row of your array that \
         is for each side.";
    PawnJumps: "pawn-jumps", "Pawns",
        "a pawn could jump over a piece with its double step",
        "A double step needs two empty squares: the one where it ends and the one that it \
         crosses.";
    PawnStepsBack: "pawn-steps-backwards", "Pawns",
        "a pawn could step backwards",
        "The direction matters as well as the distance, and forwards is opposite for the two \
         sides.";
    PawnGoesBothWays: "pawn-goes-both-ways", "Pawns",
        "a pawn could step and capture backwards as well as forwards",
        "An absolute value hides the direction of a move. Forwards is opposite for the two \
         sides.";
    PawnTakesAhead: "pawn-captures-straight-ahead", "Pawns",
        "a pawn could capture the piece straight in front of it",
        "A pawn goes straight ahead only onto an empty square. A capture changes its file by \
         exactly one.";
    PawnStepsOntoPieces: "pawn-steps-onto-pieces", "Pawns",
        "a pawn's single and double steps could both capture",
        "A pawn goes straight ahead only onto an empty square, even if the piece there is the \
         other player's.";
    PawnTakesTwoAhead: "pawn-double-step-captures", "Pawns",
        "a pawn could capture with its double step",
        "A double step needs two empty squares: the one that it crosses and the one where it \
         ends.";
    PawnStepsDiagonally: "pawn-steps-diagonally", "Pawns",
        "a pawn could step diagonally onto an empty square",
        "A pawn goes diagonally only to capture, so one of the other player's pieces must \
         stand there.";
    PawnTakesOneWay: "pawn-captures-to-one-side", "Pawns",
        "a pawn could capture only towards file H",
        "A pawn captures to the left as well as the right, so the change of file can be \
         negative.";

    KnightThreeSteps: "knight-goes-any-three-squares", "The other pieces",
        "a knight could also go three squares in a straight line",
        "Two distances that add up to three do not always make an L.";
    KnightOnlyTall: "knight-misses-wide-moves", "The other pieces",
        "a knight could go two ranks and one file, but not two files and one rank",
        "A knight has eight moves. The long side of its L can lie either way.";
    KnightHobbled: "knight-cannot-jump", "The other pieces",
        "a knight could be blocked by a piece next to it",
        "A knight jumps. Only the square where it lands matters.";
    BishopOneDiagonal: "bishop-knows-one-diagonal", "The other pieces",
        "a bishop could move only parallel to the diagonal from a8 to h1",
        "On the other diagonal the row and the column change by the same amount, but with \
         opposite signs.";
    QueenNoDiagonals: "queen-has-no-diagonals", "The other pieces",
        "a queen moved only like a rook",
        "A queen has a bishop's moves as well as a rook's.";
    QueenOnlyDiagonals: "queen-has-only-diagonals", "The other pieces",
        "a queen moved only like a bishop",
        "A queen has a rook's moves as well as a bishop's.";
    KingEitherAxis: "king-range-joined-with-or", "The other pieces",
        "a king could go any distance, so long as its rank or its file changed by one",
        "Both distances must be small at once. Look at how your two conditions are joined.";
    KingNoDiagonals: "king-has-no-diagonals", "The other pieces",
        "a king could not step diagonally",
        "A king has eight neighbours. In a diagonal step, both its rank and its file change.";
    KingTwoSquares: "king-goes-two-squares", "The other pieces",
        "a king could go two squares in any direction",
        "A king goes one square only. Look at the bound in your comparison.";
    RookJumps: "rook-jumps", "The other pieces",
        "a rook could jump over other pieces",
        "Every square between the two ends of a rook's move must be empty.";
    BishopJumps: "bishop-jumps", "The other pieces",
        "a bishop could jump over other pieces",
        "Every square between the two ends of a bishop's move must be empty.";
    QueenJumps: "queen-jumps", "The other pieces",
        "a queen could jump over other pieces",
        "Every square between the two ends of a queen's move must be empty.";
    NothingBlocks: "path-never-checked", "The other pieces",
        "rooks, bishops and queens could all jump over other pieces",
        "Only a knight jumps. For the others, look at every square between the two ends of \
         the move.";
    StraightPathUnchecked: "straight-path-never-checked", "The other pieces",
        "pieces blocked the way along diagonals, but not along ranks and files",
        "Along a rank or a file, one coordinate is at its target from the start. Does your \
         loop still run then?";
    PathSkipsFirst: "path-skips-first-square", "The other pieces",
        "a rook, bishop or queen could jump over the piece right next to it",
        "Your walk along the path starts one square too late.";
    PathSkipsLast: "path-skips-last-square", "The other pieces",
        "a rook, bishop or queen could jump over a piece just before its target",
        "Your walk along the path stops one square too soon.";
    PathIncludesTarget: "path-includes-target", "The other pieces",
        "rooks, bishops and queens could not capture",
        "Only the squares between the two ends must be empty. Your walk along the path goes \
         one square too far.";
    OnlyOwnSideBlocks: "only-own-side-blocks", "The other pieces",
        "a rook, bishop or queen could pass through the other player's pieces",
        "A piece of either side blocks the way.";
    TakesOwnSide: "captures-own-side", "The other pieces",
        "a piece could capture one of its own side",
        "Look at what stands on the target square. No piece may land on its own side.";

    LostUnderTheCaptor: "lost-units-under-the-captor", "Captures",
        "captured pieces were listed under the player who took them",
        "Each list holds the pieces that its player has lost, so Player 1's letters are in \
         lower case.";
    OnlyLastLostKept: "only-last-lost-unit-kept", "Captures",
        "each capture replaced the list of lost units",
        "Add each captured piece after those that are already in the list.";
    LostNewestFirst: "lost-units-newest-first", "Captures",
        "lost units were listed with the newest first",
        "The lists are in order of capture, so a new piece goes at the end.";
    LostNeverListed: "lost-units-never-listed", "Captures",
        "captured pieces never joined the lost units",
        "Note what stands on the target square before the moving piece overwrites it.";

    CheckNeverAnnounced: "check-never-announced", "Check",
        "Check! never had to be printed",
        "Print it just before the prompt whenever the player who is about to move is in \
         check.";
    DiscoveredCheckMissed: "discovered-check-missed", "Check",
        "only the piece that has just moved could give check",
        "A move can uncover an attack by another piece. Ask every piece whether it attacks \
         the king.";
    KingSafetyUntested: "own-check-allowed", "Check",
        "a move could leave the mover's own king in check",
        "Try each move on a copy of the board, and refuse it if the mover is then in check.";
    PinsIgnored: "pins-ignored", "Check",
        "a pinned piece could move away and expose its king",
        "Any piece's move can put its own king in check, so test every move, even when there \
         is no check yet.";
    KingWalksIntoCheck: "king-steps-into-check", "Check",
        "a king could move onto an attacked square",
        "After a king's move, test the square where it now stands. If you store that square, \
         keep it up to date.";
    KingShieldsItself: "king-retreats-along-the-check", "Check",
        "a king could escape check by stepping back along the attacker's line",
        "Test the king's new square after the move is made. On the old board, the king itself \
         blocks the attack.";
    KnightGivesNoCheck: "knight-gives-no-check", "Check",
        "knights did not give check",
        "Your search for attackers must include the eight squares from which a knight could \
         reach the king.";
    PawnGivesNoCheck: "pawn-gives-no-check", "Check",
        "pawns did not give check",
        "A pawn attacks the two squares diagonally ahead of it.";
    PawnChecksBackwards: "pawn-checks-backwards", "Check",
        "pawns gave check backwards instead of forwards",
        "When you look for a pawn that attacks a king, use the pawn's direction, not that of \
         the king's side.";
    PawnChecksAhead: "pawn-checks-straight-ahead", "Check",
        "a pawn also gave check to a king straight in front of it",
        "A pawn attacks only the squares on which it could capture, not the one to which it \
         steps.";
    KingsMayTouch: "kings-may-touch", "Check",
        "the two kings could stand next to each other",
        "A king attacks its eight neighbours, so count it among the attackers.";

    NeverPromotes: "never-promotes", "Promotion",
        "a pawn stayed a pawn on the last rank",
        "Once the pawn has moved, put the piece that the fifth letter names in its place.";
    AlwaysQueen: "always-promotes-to-a-queen", "Promotion",
        "every promotion gave a queen",
        "The fifth letter says which piece the pawn becomes.";
    PromotedAlwaysWhite: "promoted-piece-always-white", "Promotion",
        "every promoted piece were White's",
        "The new piece belongs to the player who moved, so Black's needs a capital letter.";
    PromotedAsTyped: "promoted-piece-as-typed", "Promotion",
        "the case of the fifth letter chose the new piece's side",
        "The new piece belongs to the player who moved, however the letter was typed.";
    QueenWithoutLetter: "queen-without-fifth-letter", "Promotion",
        "a promotion without a fifth letter gave a queen",
        "A pawn's move to the last rank is illegal unless it names the new piece.";
    PawnWithoutLetter: "pawn-without-fifth-letter", "Promotion",
        "a pawn could reach the last rank without a fifth letter, and stay a pawn",
        "A pawn's move to the last rank is illegal unless it names the new piece.";
    SpareLetterIgnored: "spare-fifth-letter-ignored", "Promotion",
        "a fifth letter on an ordinary move could be ignored",
        "A move with a fifth letter is illegal unless a pawn promotes.";
    AnyMovePromotes: "any-move-promotes", "Promotion",
        "a fifth letter promoted any piece on any move",
        "A move with a fifth letter is illegal unless it takes a pawn to the last rank.";

    LoserWins: "loser-named-as-winner", "Checkmate and stalemate",
        "the checkmated player were the winner",
        "The player to move is the one who has lost. Name the other.";
    CheckmateMissed: "checkmate-missed", "Checkmate and stalemate",
        "checkmate were only a check",
        "After each move, see whether the next player has any move that leaves them out of \
         check.";
    MateLooksOnlyAtTheKing: "checkmate-looks-only-at-the-king", "Checkmate and stalemate",
        "a check were checkmate whenever the king itself cannot move",
        "Another piece may block the check or capture the attacker. Try the moves of every \
         piece.";
    StalemateMissed: "stalemate-missed", "Checkmate and stalemate",
        "the game went on after a stalemate",
        "Look for a legal move after every move, not only when there is a check.";
    StalemateCalledCheckmate: "stalemate-called-checkmate", "Checkmate and stalemate",
        "a stalemate were a checkmate",
        "With no legal move, the result depends on whether the player is in check.";

    UndoOnlyOnce: "undo-only-once", "Undo and redo",
        "only one move in a row could be undone",
        "The players may undo right back to the start, so keep every move, not only the last.";
    UndoKeepsTheTurn: "undo-keeps-the-turn", "Undo and redo",
        "an undo did not give the turn back",
        "After an undo, it is the turn of the player whose move was taken back.";
    UndoKeepsLostUnits: "undo-keeps-lost-units", "Undo and redo",
        "a piece stayed among the lost units when its capture was undone",
        "The lost units are part of what an undo restores.";
    UndoLosesTheCaptured: "undo-loses-captured-piece", "Undo and redo",
        "undoing a capture did not put the captured piece back on the board",
        "Remember what stood on the target square, and put it back there.";
    UndoKeepsThePromotion: "undo-keeps-promotion", "Undo and redo",
        "a promoted piece stayed promoted when its move was undone",
        "The piece that goes back is the one that set out, which was a pawn.";
    RedoListKept: "new-move-keeps-redo-list", "Undo and redo",
        "undone moves could still be redone after a new move",
        "A new legal move must empty the list of moves that could be redone.";
    RedoLimitKept: "new-move-keeps-redo-limit", "Undo and redo",
        "a new move replaced only one of the undone moves, and left the later ones to redo",
        "After a new legal move, your history must end at that move.";

    KingsSavedInWrongOrder: "kings-saved-in-wrong-order", "Saving and loading",
        "the white king's square came first in save.txt",
        "Line 9 is the black king's square, and line 10 is the white king's.";
    KingsSavedInLowerCase: "kings-saved-in-lower-case", "Saving and loading",
        "the kings' squares in save.txt had lower-case letters",
        "Lines 9 and 10 name their squares with a capital letter.";
    SaveAppends: "save-appends", "Saving and loading",
        "each save were added to the end of save.txt",
        "A save replaces the older file. Look at the mode in which you open it.";
    WhiteMovesAfterLoad: "white-moves-after-load", "Saving and loading",
        "it were always White's turn after a load",
        "The last line of save.txt says whose turn it is.";
    LoadKeepsTheTurn: "load-keeps-the-turn", "Saving and loading",
        "a load did not change whose turn it is",
        "The last line of save.txt says whose turn it is.";
    LoadKeepsLostUnits: "load-keeps-lost-units", "Saving and loading",
        "the lost units survived a load",
        "A load starts afresh, so empty both lists.";
    LoadCanBeUndone: "load-can-be-undone", "Saving and loading",
        "a load were a move that can be undone",
        "After a load there is nothing to undo: the loaded position is the first in the \
         history.";
    LoadKeepsHistory: "load-keeps-history", "Saving and loading",
        "moves from before a load could still be undone and redone",
        "After a load there is nothing to undo or redo, so empty the history.";
});

const ALL_BUT_KING: [Role; 5] = [Queen, Rook, Bishop, Knight, Pawn];

/// The mistakes that are flaws in the rules of some pieces. `slips` acts out the others.
const FLAWS: &[(Mistake, &[Role], &[Flaw])] = &[
    (Mistake::MovesOutOfTurn, &Role::ALL, &[MovesOutOfTurn]),
    (Mistake::PawnAlwaysStepsTwo, &[Pawn], &[AlwaysStepsTwo]),
    (Mistake::PawnNeverStepsTwo, &[Pawn], &[NeverStepsTwo]),
    (Mistake::PawnJumps, &[Pawn], &[Jumps]),
    (Mistake::PawnStepsBack, &[Pawn], &[StepsBack]),
    (Mistake::PawnGoesBothWays, &[Pawn], &[StepsBack, TakesBack]),
    (Mistake::PawnTakesAhead, &[Pawn], &[TakesAhead, ChecksAhead]),
    (Mistake::PawnStepsOntoPieces, &[Pawn], &[TakesAhead, TakesTwoAhead]),
    (Mistake::PawnTakesTwoAhead, &[Pawn], &[TakesTwoAhead]),
    (Mistake::PawnStepsDiagonally, &[Pawn], &[StepsDiagonally]),
    (Mistake::PawnTakesOneWay, &[Pawn], &[SignedColumns]),
    (Mistake::KnightThreeSteps, &[Knight], &[AnyThreeSteps]),
    (Mistake::KnightOnlyTall, &[Knight], &[OnlyTwoRows]),
    (Mistake::KnightHobbled, &[Knight], &[Hobbled]),
    (Mistake::BishopOneDiagonal, &[Bishop], &[OneDiagonal]),
    (Mistake::QueenNoDiagonals, &[Queen], &[NoDiagonals]),
    (Mistake::QueenOnlyDiagonals, &[Queen], &[OnlyDiagonals]),
    (Mistake::KingEitherAxis, &[King], &[ExactlyOneRowOrColumn]),
    (Mistake::KingNoDiagonals, &[King], &[NoDiagonals]),
    (Mistake::KingTwoSquares, &[King], &[GoesTwoSquares]),
    (Mistake::RookJumps, &[Rook], &[Jumps]),
    (Mistake::BishopJumps, &[Bishop], &[Jumps]),
    (Mistake::QueenJumps, &[Queen], &[Jumps]),
    (Mistake::NothingBlocks, &Role::SLIDERS, &[Jumps]),
    (Mistake::StraightPathUnchecked, &Role::SLIDERS, &[JumpsStraight]),
    (Mistake::PathSkipsFirst, &Role::SLIDERS, &[JumpsFirstSquare]),
    (Mistake::PathSkipsLast, &Role::SLIDERS, &[JumpsLastSquare]),
    (Mistake::PathIncludesTarget, &Role::SLIDERS, &[BlockedByTarget]),
    (Mistake::OnlyOwnSideBlocks, &Role::SLIDERS, &[JumpsEnemies]),
    (Mistake::TakesOwnSide, &Role::ALL, &[TakesFriends]),
    (Mistake::KingSafetyUntested, &Role::ALL, &[SafetyUntested]),
    (Mistake::PinsIgnored, &ALL_BUT_KING, &[SafetyTestedOnlyInCheck]),
    (Mistake::KingWalksIntoCheck, &[King], &[SafetyUntested]),
    (Mistake::KingShieldsItself, &[King], &[SafetyTestedBeforeMoving]),
    (Mistake::KnightGivesNoCheck, &[Knight], &[GivesNoCheck]),
    (Mistake::PawnGivesNoCheck, &[Pawn], &[GivesNoCheck]),
    (Mistake::PawnChecksBackwards, &[Pawn], &[ChecksOnlyBack]),
    (Mistake::PawnChecksAhead, &[Pawn], &[ChecksAhead]),
    (Mistake::KingsMayTouch, &[King], &[GivesNoCheck]),
];

/// Ways to write a right program that decide how far a mistake reaches.
#[derive(Clone, Copy)]
pub enum Habit {
    CheckHasItsOwnCode,
    DoubleStepWalksThePath,
    /// A move is judged by whose turn it is, not by whose piece it is.
    PlayerGivesTheColour,
    HistoryHoldsMoves,
}

impl From<Habit> for usize {
    fn from(habit: Habit) -> usize {
        Mistake::CATALOGUE.len() + habit as usize
    }
}

const IN_A_MOVE: [Mistake; 17] = [
    Mistake::PawnGoesBothWays,
    Mistake::PawnTakesAhead,
    Mistake::PawnTakesOneWay,
    Mistake::KnightThreeSteps,
    Mistake::KnightOnlyTall,
    Mistake::KnightHobbled,
    Mistake::BishopOneDiagonal,
    Mistake::QueenNoDiagonals,
    Mistake::QueenOnlyDiagonals,
    Mistake::KingEitherAxis,
    Mistake::KingNoDiagonals,
    Mistake::KingTwoSquares,
    Mistake::RookJumps,
    Mistake::BishopJumps,
    Mistake::QueenJumps,
    Mistake::PathIncludesTarget,
    Mistake::OnlyOwnSideBlocks,
];
const IN_THE_PATH: [Mistake; 4] = [
    Mistake::NothingBlocks,
    Mistake::StraightPathUnchecked,
    Mistake::PathSkipsFirst,
    Mistake::PathSkipsLast,
];
const IN_AN_UNDO: [Mistake; 4] = [
    Mistake::UndoKeepsTheTurn,
    Mistake::UndoKeepsLostUnits,
    Mistake::UndoLosesTheCaptured,
    Mistake::UndoKeepsThePromotion,
];

/// The mistakes with each set of the habits that matter to them.
pub fn variants(mistakes: Mistakes) -> Vec<Mistakes> {
    let has_any = |slips: &[Mistake]| slips.iter().any(|slip| mistakes.has(*slip));
    let mut variants = vec![mistakes];
    for (matters, habit) in [
        (has_any(&IN_A_MOVE) || has_any(&IN_THE_PATH), Habit::CheckHasItsOwnCode),
        (has_any(&IN_THE_PATH), Habit::DoubleStepWalksThePath),
        (mistakes.has(Mistake::MovesOutOfTurn), Habit::PlayerGivesTheColour),
        (has_any(&IN_AN_UNDO), Habit::HistoryHoldsMoves),
    ] {
        if matters {
            variants = variants.into_iter().flat_map(|set| [set, set.with(habit)]).collect();
        }
    }
    variants
}

pub fn flaws(mistakes: Mistakes) -> Flaws {
    let made = FLAWS.iter().filter(|(slip, ..)| mistakes.has(*slip));
    let mut all = made.fold(Flaws::NONE, |all, (_, roles, flaws)| all.with(roles, flaws));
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
