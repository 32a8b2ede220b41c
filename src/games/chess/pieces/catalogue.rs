//! What beginners get wrong in the six pieces and their setup.
//!
//! A mistake with an effect changes the rules of some pieces. `driver` acts out the others.

use crate::games::Mistakes;
use crate::games::chess::rules::Role::{self, *};
use crate::games::chess::rules::RuleChange::*;
use crate::games::chess::rules::{Effect, RuleChanges};
use crate::games::model::{catalogue, habits};

const ALL_BUT_PAWN: [Role; 5] = [King, Queen, Rook, Bishop, Knight];

catalogue! {
    effects: Effect;

    ["Rules for every piece"]
    AllTakeOwnColour(&ALL_BUT_PAWN, &[TakesFriends]): "pieces-capture-own-colour",
        "pieces could capture their own colour",
        "If a piece stands on the target square, compare its colour with that of the piece \
         that moves.";
    AllStay(&ALL_BUT_PAWN, &[Stays]): "pieces-may-stay",
        "staying on the same square were a move",
        "The driver also asks each piece about its own square, and the answer must be no.";
    AllTakeNothing(&ALL_BUT_PAWN, &[TakesNothing]): "pieces-cannot-capture",
        "pieces could land only on empty squares",
        "A piece of the other colour on the target square is captured, so it does not stop \
         the move.";
    NothingBlocks(&Role::SLIDERS, &[Jumps]): "path-never-checked",
        "rooks, bishops and queens could all jump over other pieces",
        "Only a knight jumps. For the others, look at every square between the start and the \
         target.";
    StraightPathUnchecked(&Role::SLIDERS, &[JumpsStraight]): "straight-path-never-checked",
        "pieces blocked the way along diagonals, but not along rows and columns",
        "Along a row or a column, one coordinate is at its target from the start. Does your \
         loop still run then?";
    PathSkipsFirst(&Role::SLIDERS, &[JumpsFirstSquare]): "path-skips-first-square",
        "a rook, bishop or queen could jump over the piece right next to it",
        "Your walk along the path starts one square too late.";
    PathSkipsLast(&Role::SLIDERS, &[JumpsLastSquare]): "path-skips-last-square",
        "a rook, bishop or queen could jump over a piece just before its target",
        "Your walk along the path stops one square too soon.";
    PathIncludesTarget(&Role::SLIDERS, &[BlockedByTarget]): "path-includes-target",
        "rooks, bishops and queens could not capture",
        "Only the squares between the start and the target must be empty. Your walk along the \
         path goes one square too far.";
    OnlyOwnColourBlocks(&Role::SLIDERS, &[JumpsEnemies]): "only-own-colour-blocks",
        "a rook, bishop or queen could jump over pieces of the other colour",
        "Pieces of either colour block the way. A piece may capture the first one, but not go \
         past it.";
    OnlyOtherColourBlocks(&Role::SLIDERS, &[JumpsFriends]): "only-other-colour-blocks",
        "a rook, bishop or queen could jump over pieces of its own colour",
        "Pieces of either colour block the way.";

    ["The king"]
    KingAcceptsAll(&[King], &[GoesAnywhere, TakesFriends, Stays]): "king-accepts-every-move",
        "a king could move to any square at all",
        "The starter's king accepts every move. Replace that answer with the king's real \
         rules.";
    KingAtMostOneAxis(&[King], &[AtMostOneRowOrColumn]): "king-range-joined-with-or",
        "a king could go any distance, so long as its row or its column changed by at most \
         one",
        "Both distances must be small at once. Look at how your two conditions are joined.";
    KingExactlyOneAxis(&[King], &[ExactlyOneRowOrColumn]): "king-needs-one-distance-of-one",
        "a king could go any distance, so long as its row or its column changed by exactly \
         one",
        "When one distance is one, the other still needs a limit.";
    KingSignedRows(&[King], &[SignedRows]): "king-rows-without-absolute-value",
        "a king could go any number of rows up the board",
        "Going up, the difference between the rows is negative, and every negative number is \
         less than one.";
    KingSignedColumns(&[King], &[SignedColumns]): "king-columns-without-absolute-value",
        "a king could go any number of columns to the left",
        "Going left, the difference between the columns is negative, and every negative \
         number is less than one.";
    KingNoDiagonals(&[King], &[NoDiagonals]): "king-has-no-diagonals",
        "a king could not step diagonally",
        "A king has eight neighbours. In a diagonal step, both its row and its column change.";
    KingTakesOwnColour(&[King], &[TakesFriends]): "king-captures-own-colour",
        "a king could capture its own colour",
        "If a piece stands on the target square, compare its colour with the king's.";
    KingStays(&[King], &[Stays]): "king-may-stay",
        "a king could move to the square where it already stands",
        "A distance of at most one includes no distance at all, but staying is not a move.";
    KingTakesNothing(&[King], &[TakesNothing]): "king-cannot-capture",
        "a king could not capture",
        "A piece of the other colour on the target square is captured, so it does not stop \
         the move.";

    ["The knight"]
    KnightShowsN: "knight-shows-as-n",
        "a knight's letter were N",
        "In this project a knight is a horse, and its letter is H.";
    KnightShowsK: "knight-shows-as-k",
        "a knight's letter were K",
        "K is the king's letter. A knight is a horse, and its letter is H.";
    KnightThreeSteps(&[Knight], &[AnyThreeSteps]): "knight-goes-any-three-squares",
        "a knight could also go three squares in a straight line",
        "Two distances that add up to three do not always make an L.";
    KnightOnlyTall(&[Knight], &[OnlyTwoRows]): "knight-misses-wide-moves",
        "a knight could go two rows and one column, but not one row and two columns",
        "A knight has eight moves. The long side of its L can lie either way.";
    KnightHobbled(&[Knight], &[Hobbled]): "knight-cannot-jump",
        "a knight could be blocked by a piece next to it",
        "A knight jumps. Only the square where it lands matters.";
    KnightTakesOwnColour(&[Knight], &[TakesFriends]): "knight-captures-own-colour",
        "a knight could capture its own colour",
        "If a piece stands on the target square, compare its colour with the knight's.";
    KnightTakesNothing(&[Knight], &[TakesNothing]): "knight-cannot-capture",
        "a knight could not capture",
        "A piece of the other colour on the target square is captured, so it does not stop \
         the move.";

    ["The bishop"]
    BishopJumps(&[Bishop], &[Jumps]): "bishop-jumps",
        "a bishop could jump over other pieces",
        "Every square between the start and the target must be empty.";
    BishopOneDiagonal(&[Bishop], &[OneDiagonal]): "bishop-knows-one-diagonal",
        "a bishop could go only down to the right and up to the left",
        "On the other diagonal the row and the column change by the same amount, but with \
         opposite signs.";
    BishopTakesOwnColour(&[Bishop], &[TakesFriends]): "bishop-captures-own-colour",
        "a bishop could capture its own colour",
        "If a piece stands on the target square, compare its colour with the bishop's.";
    BishopTakesNothing(&[Bishop], &[TakesNothing]): "bishop-cannot-capture",
        "a bishop could not capture",
        "The squares on the way must be empty, but the target may hold a piece of the other \
         colour.";

    ["The rook"]
    RookJumps(&[Rook], &[Jumps]): "rook-jumps",
        "a rook could jump over other pieces",
        "Every square between the start and the target must be empty.";
    RookTakesOwnColour(&[Rook], &[TakesFriends]): "rook-captures-own-colour",
        "a rook could capture its own colour",
        "If a piece stands on the target square, compare its colour with the rook's.";
    RookTakesNothing(&[Rook], &[TakesNothing]): "rook-cannot-capture",
        "a rook could not capture",
        "The squares on the way must be empty, but the target may hold a piece of the other \
         colour.";

    ["The queen"]
    QueenJumps(&[Queen], &[Jumps]): "queen-jumps",
        "a queen could jump over other pieces",
        "Every square between the start and the target must be empty.";
    QueenNoDiagonals(&[Queen], &[NoDiagonals]): "queen-has-no-diagonals",
        "a queen moved only like a rook",
        "A queen has a bishop's moves as well as a rook's.";
    QueenOnlyDiagonals(&[Queen], &[OnlyDiagonals]): "queen-has-only-diagonals",
        "a queen moved only like a bishop",
        "A queen has a rook's moves as well as a bishop's.";
    QueenTakesOwnColour(&[Queen], &[TakesFriends]): "queen-captures-own-colour",
        "a queen could capture its own colour",
        "If a piece stands on the target square, compare its colour with the queen's.";
    QueenTakesNothing(&[Queen], &[TakesNothing]): "queen-cannot-capture",
        "a queen could not capture",
        "The squares on the way must be empty, but the target may hold a piece of the other \
         colour.";

    ["The pawn"]
    PawnAlwaysStepsTwo(&[Pawn], &[AlwaysStepsTwo]): "pawn-always-steps-two",
        "a pawn could step two squares from any row",
        "The double step is allowed only from the home row of the pawn's colour.";
    PawnStepsTwoUntilMoved(&[Pawn], &[StepsTwoUntilMoved]): "pawn-steps-two-until-moved",
        "any pawn that has not moved could step two squares, wherever it was placed",
        "Only the row matters. A pawn that was placed off its home row has no double step.";
    PawnNeverStepsTwo(&[Pawn], &[NeverStepsTwo]): "pawn-never-steps-two",
        "a pawn could never step two squares",
        "From its home row, 1 for black and 6 for red, a pawn may step two squares.";
    PawnJumps(&[Pawn], &[Jumps]): "pawn-jumps",
        "a pawn could jump over a piece with its double step",
        "A double step needs two empty squares: the one where it ends and the one that it \
         crosses.";
    PawnStepsOntoPieces(&[Pawn], &[TakesAhead, TakesTwoAhead]): "pawn-steps-onto-pieces",
        "a pawn's single and double steps could both capture",
        "A pawn goes straight forward only onto an empty square, even if the piece there is \
         of the other colour.";
    PawnTakesAhead(&[Pawn], &[TakesAhead]): "pawn-captures-straight-ahead",
        "a pawn could capture the piece straight in front of it",
        "A pawn goes straight forward only onto an empty square. A capture changes its column \
         by exactly one.";
    PawnTakesTwoAhead(&[Pawn], &[TakesTwoAhead]): "pawn-double-step-captures",
        "a pawn could capture with its double step",
        "A double step needs two empty squares: the one that it crosses and the one where it \
         ends.";
    PawnStepsBack(&[Pawn], &[StepsBack]): "pawn-steps-backwards",
        "a pawn could step backwards",
        "The direction matters as well as the distance, and forward is opposite for the two \
         colours.";
    PawnGoesBothWays(&[Pawn], &[StepsBack, TakesBack]): "pawn-goes-both-ways",
        "a pawn could step and capture backwards as well as forwards",
        "An absolute value hides the direction of a move. Forward is opposite for the two \
         colours.";
    PawnStepsDiagonally(&[Pawn], &[StepsDiagonally]): "pawn-steps-diagonally",
        "a pawn could step diagonally onto an empty square",
        "A pawn goes diagonally only to capture, so a piece of the other colour must stand \
         there.";
    PawnTakesOneWay(&[Pawn], &[SignedColumns]): "pawn-captures-to-one-side",
        "a pawn could capture only to the right",
        "A pawn captures to the left as well, so the change of column can be negative.";
    PawnTakesOwnColour(&[Pawn], &[TakesFriends]): "pawn-captures-own-colour",
        "a pawn could capture its own colour",
        "It is not enough that a piece stands on the diagonal. Compare its colour with the \
         pawn's.";
    PawnTakesNothing(&[Pawn], &[TakesNothing]): "pawn-cannot-capture",
        "a pawn could not capture",
        "A pawn captures one square diagonally forward, if a piece of the other colour stands \
         there.";
    NeverPromotes: "never-promotes",
        "a pawn stayed a pawn on its last row",
        "Notice when a pawn is told that it stands on its last row: 7 for black and 0 for \
         red.";
    PromotesOnlyTheLetter: "promotion-changes-only-the-letter",
        "a promoted pawn showed as a queen but still moved like a pawn",
        "Once a pawn is promoted, it must answer every question about a move as a queen \
         would.";
    PromotesOnlyTheMoves: "promotion-changes-only-the-moves",
        "a promoted pawn moved like a queen but kept the letter P",
        "Once a pawn is promoted, its letter is Q.";
    PromotionWearsOff: "promotion-wears-off",
        "a promoted pawn were a queen only while it stands on its last row",
        "A pawn must remember that it has been promoted, wherever it goes afterwards.";
    PromotionIsShared: "promotion-shared-by-all-pawns",
        "promoting one pawn promoted them all",
        "Each pawn must remember its own promotion. A static field is shared by every object \
         of its class.";

    ["The starting position"]
    BlackRoyalsSwapped: "black-king-and-queen-swapped",
        "the black king and queen started on each other's squares",
        "Both queens start in column 3, and both kings in column 4.";
    RedRoyalsSwapped: "red-king-and-queen-swapped",
        "the red king and queen started on each other's squares",
        "Both queens start in column 3, and both kings in column 4.";
    RoyalsSwapped: "kings-and-queens-swapped",
        "the kings started in column 3 and the queens in column 4",
        "Columns are numbered from 0. Both queens start in column 3, and both kings in column \
         4.";
    MinorPiecesSwapped: "knights-and-bishops-swapped",
        "the knights and bishops started on each other's squares",
        "The knights stand next to the rooks, and the bishops next to the king and queen.";
    ColoursSwapped: "colours-swapped-in-setup",
        "red started at the top and black at the bottom",
        "Black starts on rows 0 and 1. In a constructor, true means black.";
    OnePawnReused: "one-pawn-placed-eight-times",
        "all the pawns of one colour were the same object",
        "A piece remembers only one position, so every square needs a new pawn of its own.";
}

habits! {
    /// Castling uses the code that tests a rook's path.
    CastlingSharesThePathTest: NothingBlocks, StraightPathUnchecked, PathSkipsFirst, PathSkipsLast,
        OnlyOtherColourBlocks, BishopJumps, RookJumps, QueenJumps, PawnJumps;
    /// A king's move of two columns is taken for castling before any other test.
    CastlingIsAskedFirst: KingAcceptsAll, KingAtMostOneAxis, KingSignedColumns, PawnTakesOneWay;
    /// The test of the target's colour is all that keeps a piece from staying where it is.
    ColourRulesOutStaying: AllTakeOwnColour, KingAcceptsAll, KingTakesOwnColour,
        KnightTakesOwnColour, BishopTakesOwnColour, RookTakesOwnColour, QueenTakesOwnColour,
        PawnTakesOwnColour;
}

/// How the mistakes change the rules.
pub fn changes(mistakes: Mistakes) -> RuleChanges {
    let mut all = RuleChanges::NONE;
    for (_, (roles, changes)) in Mistake::EFFECTS.iter().filter(|(each, _)| mistakes.has(*each)) {
        all = all.with(roles, changes);
        if changes.contains(&TakesFriends) && mistakes.has(Habit::ColourRulesOutStaying) {
            all = all.with(roles, &[Stays]);
        }
    }
    if mistakes.has(Habit::CastlingIsAskedFirst) {
        all = all.with(&[King], &[CastlesFirst]);
    }
    if mistakes.has(Habit::CastlingSharesThePathTest) {
        all = all.with(&[King], &[CastlesByRooksPath]);
    }
    all
}
