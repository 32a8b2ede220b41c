//! What beginners get wrong in the six pieces and their setup.

use crate::games::Mistakes;
use crate::games::chess::rules::Flaw::{self, *};
use crate::games::chess::rules::Flaws;
use crate::games::chess::rules::Role::{self, *};
use crate::games::model::catalogue;

catalogue!(Mistake {
    AllTakeOwnColour: "pieces-capture-own-colour", "Rules for every piece",
        "pieces could capture their own colour",
        "If a piece stands on the target square, compare its colour with that of the piece \
         that moves.";
    AllStay: "pieces-may-stay", "Rules for every piece",
        "staying on the same square were a move",
        "The driver also asks each piece about its own square, and the answer must be no.";
    AllTakeNothing: "pieces-cannot-capture", "Rules for every piece",
        "pieces could land only on empty squares",
        "A piece of the other colour on the target square is captured, so it does not stop \
         the move.";
    NothingBlocks: "path-never-checked", "Rules for every piece",
        "rooks, bishops and queens could all jump over other pieces",
        "Only a knight jumps. For the others, look at every square between the start and the \
         target.";
    StraightPathUnchecked: "straight-path-never-checked", "Rules for every piece",
        "pieces blocked the way along diagonals, but not along rows and columns",
        "Along a row or a column, one coordinate is at its target from the start. Does your \
         loop still run then?";
    PathSkipsFirst: "path-skips-first-square", "Rules for every piece",
        "a rook, bishop or queen could jump over the piece right next to it",
        "Your walk along the path starts one square too late.";
    PathSkipsLast: "path-skips-last-square", "Rules for every piece",
        "a rook, bishop or queen could jump over a piece just before its target",
        "Your walk along the path stops one square too soon.";
    PathIncludesTarget: "path-includes-target", "Rules for every piece",
        "rooks, bishops and queens could not capture",
        "Only the squares between the start and the target must be empty. Your walk along the \
         path goes one square too far.";
    OnlyOwnColourBlocks: "only-own-colour-blocks", "Rules for every piece",
        "a rook, bishop or queen could jump over pieces of the other colour",
        "Pieces of either colour block the way. A piece may capture the first one, but not go \
         past it.";
    OnlyOtherColourBlocks: "only-other-colour-blocks", "Rules for every piece",
        "a rook, bishop or queen could jump over pieces of its own colour",
        "Pieces of either colour block the way.";

    KingAcceptsAll: "king-accepts-every-move", "The king",
        "a king could move to any square at all",
        "The starter's king accepts every move. Replace that answer with the king's real \
         rules.";
    KingAtMostOneAxis: "king-range-joined-with-or", "The king",
        "a king could go any distance, so long as its row or its column changed by at most \
         one",
        "Both distances must be small at once. Look at how your two conditions are joined.";
    KingExactlyOneAxis: "king-needs-one-distance-of-one", "The king",
        "a king could go any distance, so long as its row or its column changed by exactly \
         one",
        "When one distance is one, the other still needs a limit.";
    KingSignedRows: "king-rows-without-absolute-value", "The king",
        "a king could go any number of rows up the board",
        "Going up, the difference between the rows is negative, and every negative number is \
         less than one.";
    KingSignedColumns: "king-columns-without-absolute-value", "The king",
        "a king could go any number of columns to the left",
        "Going left, the difference between the columns is negative, and every negative \
         number is less than one.";
    KingNoDiagonals: "king-has-no-diagonals", "The king",
        "a king could not step diagonally",
        "A king has eight neighbours. In a diagonal step, both its row and its column change.";
    KingTakesOwnColour: "king-captures-own-colour", "The king",
        "a king could capture its own colour",
        "If a piece stands on the target square, compare its colour with the king's.";
    KingStays: "king-may-stay", "The king",
        "a king could move to the square where it already stands",
        "A distance of at most one includes no distance at all, but staying is not a move.";
    KingTakesNothing: "king-cannot-capture", "The king",
        "a king could not capture",
        "A piece of the other colour on the target square is captured, so it does not stop \
         the move.";

    KnightShowsN: "knight-shows-as-n", "The knight",
        "a knight's letter were N",
        "In this project a knight is a horse, and its letter is H.";
    KnightShowsK: "knight-shows-as-k", "The knight",
        "a knight's letter were K",
        "K is the king's letter. A knight is a horse, and its letter is H.";
    KnightThreeSteps: "knight-goes-any-three-squares", "The knight",
        "a knight could also go three squares in a straight line",
        "Two distances that add up to three do not always make an L.";
    KnightOnlyTall: "knight-misses-wide-moves", "The knight",
        "a knight could go two rows and one column, but not one row and two columns",
        "A knight has eight moves. The long side of its L can lie either way.";
    KnightHobbled: "knight-cannot-jump", "The knight",
        "a knight could be blocked by a piece next to it",
        "A knight jumps. Only the square where it lands matters.";
    KnightTakesOwnColour: "knight-captures-own-colour", "The knight",
        "a knight could capture its own colour",
        "If a piece stands on the target square, compare its colour with the knight's.";
    KnightTakesNothing: "knight-cannot-capture", "The knight",
        "a knight could not capture",
        "A piece of the other colour on the target square is captured, so it does not stop \
         the move.";

    BishopJumps: "bishop-jumps", "The bishop",
        "a bishop could jump over other pieces",
        "Every square between the start and the target must be empty.";
    BishopOneDiagonal: "bishop-knows-one-diagonal", "The bishop",
        "a bishop could go only down to the right and up to the left",
        "On the other diagonal the row and the column change by the same amount, but with \
         opposite signs.";
    BishopTakesOwnColour: "bishop-captures-own-colour", "The bishop",
        "a bishop could capture its own colour",
        "If a piece stands on the target square, compare its colour with the bishop's.";
    BishopTakesNothing: "bishop-cannot-capture", "The bishop",
        "a bishop could not capture",
        "The squares on the way must be empty, but the target may hold a piece of the other \
         colour.";

    RookJumps: "rook-jumps", "The rook",
        "a rook could jump over other pieces",
        "Every square between the start and the target must be empty.";
    RookTakesOwnColour: "rook-captures-own-colour", "The rook",
        "a rook could capture its own colour",
        "If a piece stands on the target square, compare its colour with the rook's.";
    RookTakesNothing: "rook-cannot-capture", "The rook",
        "a rook could not capture",
        "The squares on the way must be empty, but the target may hold a piece of the other \
         colour.";

    QueenJumps: "queen-jumps", "The queen",
        "a queen could jump over other pieces",
        "Every square between the start and the target must be empty.";
    QueenNoDiagonals: "queen-has-no-diagonals", "The queen",
        "a queen moved only like a rook",
        "A queen has a bishop's moves as well as a rook's.";
    QueenOnlyDiagonals: "queen-has-only-diagonals", "The queen",
        "a queen moved only like a bishop",
        "A queen has a rook's moves as well as a bishop's.";
    QueenTakesOwnColour: "queen-captures-own-colour", "The queen",
        "a queen could capture its own colour",
        "If a piece stands on the target square, compare its colour with the queen's.";
    QueenTakesNothing: "queen-cannot-capture", "The queen",
        "a queen could not capture",
        "The squares on the way must be empty, but the target may hold a piece of the other \
         colour.";

    PawnAlwaysStepsTwo: "pawn-always-steps-two", "The pawn",
        "a pawn could step two squares from any row",
        "The double step is allowed only from the home row of the pawn's colour.";
    PawnStepsTwoUntilMoved: "pawn-steps-two-until-moved", "The pawn",
        "any pawn that has not moved could step two squares, wherever it was placed",
        "Only the row matters. A pawn that was placed off its home row has no double step.";
    PawnNeverStepsTwo: "pawn-never-steps-two", "The pawn",
        "a pawn could never step two squares",
        "From its home row, 1 for black and 6 for red, a pawn may step two squares.";
    PawnJumps: "pawn-jumps", "The pawn",
        "a pawn could jump over a piece with its double step",
        "A double step needs two empty squares: the one where it ends and the one that it \
         crosses.";
    PawnStepsOntoPieces: "pawn-steps-onto-pieces", "The pawn",
        "a pawn's single and double steps could both capture",
        "A pawn goes straight forward only onto an empty square, even if the piece there is \
         of the other colour.";
    PawnTakesAhead: "pawn-captures-straight-ahead", "The pawn",
        "a pawn could capture the piece straight in front of it",
        "A pawn goes straight forward only onto an empty square. A capture changes its column \
         by exactly one.";
    PawnTakesTwoAhead: "pawn-double-step-captures", "The pawn",
        "a pawn could capture with its double step",
        "A double step needs two empty squares: the one that it crosses and the one where it \
         ends.";
    PawnStepsBack: "pawn-steps-backwards", "The pawn",
        "a pawn could step backwards",
        "The direction matters as well as the distance, and forward is opposite for the two \
         colours.";
    PawnGoesBothWays: "pawn-goes-both-ways", "The pawn",
        "a pawn could step and capture backwards as well as forwards",
        "An absolute value hides the direction of a move. Forward is opposite for the two \
         colours.";
    PawnStepsDiagonally: "pawn-steps-diagonally", "The pawn",
        "a pawn could step diagonally onto an empty square",
        "A pawn goes diagonally only to capture, so a piece of the other colour must stand \
         there.";
    PawnTakesOneWay: "pawn-captures-to-one-side", "The pawn",
        "a pawn could capture only to the right",
        "A pawn captures to the left as well, so the change of column can be negative.";
    PawnTakesOwnColour: "pawn-captures-own-colour", "The pawn",
        "a pawn could capture its own colour",
        "It is not enough that a piece stands on the diagonal. Compare its colour with the \
         pawn's.";
    PawnTakesNothing: "pawn-cannot-capture", "The pawn",
        "a pawn could not capture",
        "A pawn captures one square diagonally forward, if a piece of the other colour stands \
         there.";
    NeverPromotes: "never-promotes", "The pawn",
        "a pawn stayed a pawn on its last row",
        "Notice when a pawn is told that it stands on its last row: 7 for black and 0 for \
         red.";
    PromotesOnlyTheLetter: "promotion-changes-only-the-letter", "The pawn",
        "a promoted pawn showed as a queen but still moved like a pawn",
        "Once a pawn is promoted, it must answer every question about a move as a queen \
         would.";
    PromotesOnlyTheMoves: "promotion-changes-only-the-moves", "The pawn",
        "a promoted pawn moved like a queen but kept the letter P",
        "Once a pawn is promoted, its letter is Q.";
    PromotionWearsOff: "promotion-wears-off", "The pawn",
        "a promoted pawn were a queen only while it stands on its last row",
        "A pawn must remember that it has been promoted, wherever it goes afterwards.";
    PromotionIsShared: "promotion-shared-by-all-pawns", "The pawn",
        "promoting one pawn promoted them all",
        "Each pawn must remember its own promotion. A static field is shared by every object \
         of its class.";

    BlackRoyalsSwapped: "black-king-and-queen-swapped", "The starting position",
        "the black king and queen started on each other's squares",
        "Both queens start in column 3, and both kings in column 4.";
    RedRoyalsSwapped: "red-king-and-queen-swapped", "The starting position",
        "the red king and queen started on each other's squares",
        "Both queens start in column 3, and both kings in column 4.";
    RoyalsSwapped: "kings-and-queens-swapped", "The starting position",
        "the kings started in column 3 and the queens in column 4",
        "Columns are numbered from 0. Both queens start in column 3, and both kings in column \
         4.";
    MinorPiecesSwapped: "knights-and-bishops-swapped", "The starting position",
        "the knights and bishops started on each other's squares",
        "The knights stand next to the rooks, and the bishops next to the king and queen.";
    ColoursSwapped: "colours-swapped-in-setup", "The starting position",
        "red started at the top and black at the bottom",
        "Black starts on rows 0 and 1. In a constructor, true means black.";
    OnePawnReused: "one-pawn-placed-eight-times", "The starting position",
        "all the pawns of one colour were the same object",
        "A piece remembers only one position, so every square needs a new pawn of its own.";
});

const ALL_BUT_PAWN: [Role; 5] = [King, Queen, Rook, Bishop, Knight];

/// The mistakes that are flaws in the rules of some pieces. `slips` acts out the others.
const FLAWS: &[(Mistake, &[Role], &[Flaw])] = &[
    (Mistake::AllTakeOwnColour, &ALL_BUT_PAWN, &[TakesFriends]),
    (Mistake::AllStay, &ALL_BUT_PAWN, &[Stays]),
    (Mistake::AllTakeNothing, &ALL_BUT_PAWN, &[TakesNothing]),
    (Mistake::NothingBlocks, &Role::SLIDERS, &[Jumps]),
    (Mistake::StraightPathUnchecked, &Role::SLIDERS, &[JumpsStraight]),
    (Mistake::PathSkipsFirst, &Role::SLIDERS, &[JumpsFirstSquare]),
    (Mistake::PathSkipsLast, &Role::SLIDERS, &[JumpsLastSquare]),
    (Mistake::PathIncludesTarget, &Role::SLIDERS, &[BlockedByTarget]),
    (Mistake::OnlyOwnColourBlocks, &Role::SLIDERS, &[JumpsEnemies]),
    (Mistake::OnlyOtherColourBlocks, &Role::SLIDERS, &[JumpsFriends]),
    (Mistake::KingAcceptsAll, &[King], &[GoesAnywhere, TakesFriends, Stays]),
    (Mistake::KingAtMostOneAxis, &[King], &[AtMostOneRowOrColumn]),
    (Mistake::KingExactlyOneAxis, &[King], &[ExactlyOneRowOrColumn]),
    (Mistake::KingSignedRows, &[King], &[SignedRows]),
    (Mistake::KingSignedColumns, &[King], &[SignedColumns]),
    (Mistake::KingNoDiagonals, &[King], &[NoDiagonals]),
    (Mistake::KingTakesOwnColour, &[King], &[TakesFriends]),
    (Mistake::KingStays, &[King], &[Stays]),
    (Mistake::KingTakesNothing, &[King], &[TakesNothing]),
    (Mistake::KnightThreeSteps, &[Knight], &[AnyThreeSteps]),
    (Mistake::KnightOnlyTall, &[Knight], &[OnlyTwoRows]),
    (Mistake::KnightHobbled, &[Knight], &[Hobbled]),
    (Mistake::KnightTakesOwnColour, &[Knight], &[TakesFriends]),
    (Mistake::KnightTakesNothing, &[Knight], &[TakesNothing]),
    (Mistake::BishopJumps, &[Bishop], &[Jumps]),
    (Mistake::BishopOneDiagonal, &[Bishop], &[OneDiagonal]),
    (Mistake::BishopTakesOwnColour, &[Bishop], &[TakesFriends]),
    (Mistake::BishopTakesNothing, &[Bishop], &[TakesNothing]),
    (Mistake::RookJumps, &[Rook], &[Jumps]),
    (Mistake::RookTakesOwnColour, &[Rook], &[TakesFriends]),
    (Mistake::RookTakesNothing, &[Rook], &[TakesNothing]),
    (Mistake::QueenJumps, &[Queen], &[Jumps]),
    (Mistake::QueenNoDiagonals, &[Queen], &[NoDiagonals]),
    (Mistake::QueenOnlyDiagonals, &[Queen], &[OnlyDiagonals]),
    (Mistake::QueenTakesOwnColour, &[Queen], &[TakesFriends]),
    (Mistake::QueenTakesNothing, &[Queen], &[TakesNothing]),
    (Mistake::PawnAlwaysStepsTwo, &[Pawn], &[AlwaysStepsTwo]),
    (Mistake::PawnStepsTwoUntilMoved, &[Pawn], &[StepsTwoUntilMoved]),
    (Mistake::PawnNeverStepsTwo, &[Pawn], &[NeverStepsTwo]),
    (Mistake::PawnJumps, &[Pawn], &[Jumps]),
    (Mistake::PawnStepsOntoPieces, &[Pawn], &[TakesAhead, TakesTwoAhead]),
    (Mistake::PawnTakesAhead, &[Pawn], &[TakesAhead]),
    (Mistake::PawnTakesTwoAhead, &[Pawn], &[TakesTwoAhead]),
    (Mistake::PawnStepsBack, &[Pawn], &[StepsBack]),
    (Mistake::PawnGoesBothWays, &[Pawn], &[StepsBack, TakesBack]),
    (Mistake::PawnStepsDiagonally, &[Pawn], &[StepsDiagonally]),
    (Mistake::PawnTakesOneWay, &[Pawn], &[SignedColumns]),
    (Mistake::PawnTakesOwnColour, &[Pawn], &[TakesFriends]),
    (Mistake::PawnTakesNothing, &[Pawn], &[TakesNothing]),
];

/// Ways to write a right program that decide how far a mistake reaches.
#[derive(Clone, Copy)]
enum Habit {
    /// The test of the target's colour is all that keeps a piece from staying where it is.
    ColourRulesOutStaying,
    CastlingIsAskedFirst,
    CastlingSharesThePathTest,
}

impl From<Habit> for usize {
    fn from(habit: Habit) -> usize {
        Mistake::CATALOGUE.len() + habit as usize
    }
}

fn rows(mistakes: Mistakes) -> impl Iterator<Item = (&'static [Role], &'static [Flaw])> {
    FLAWS
        .iter()
        .filter(move |(slip, ..)| mistakes.has(*slip))
        .map(|(_, roles, flaws)| (*roles, *flaws))
}

/// The mistakes with each set of the habits that matter to them.
pub fn variants(mistakes: Mistakes) -> Vec<Mistakes> {
    let has = |flaw| rows(mistakes).any(|(_, flaws)| flaws.contains(&flaw));
    let mut variants = vec![mistakes];
    for (matters, habit) in [
        (has(TakesFriends), Habit::ColourRulesOutStaying),
        (
            [GoesAnywhere, AtMostOneRowOrColumn, SignedColumns].into_iter().any(has),
            Habit::CastlingIsAskedFirst,
        ),
        (
            [Jumps, JumpsStraight, JumpsFirstSquare, JumpsLastSquare, JumpsFriends]
                .into_iter()
                .any(has),
            Habit::CastlingSharesThePathTest,
        ),
    ] {
        if matters {
            variants = variants.into_iter().flat_map(|set| [set, set.with(habit)]).collect();
        }
    }
    variants
}

pub fn flaws(mistakes: Mistakes) -> Flaws {
    let mut all = Flaws::NONE;
    for (roles, flaws) in rows(mistakes) {
        all = all.with(roles, flaws);
        if flaws.contains(&TakesFriends) && mistakes.has(Habit::ColourRulesOutStaying) {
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
