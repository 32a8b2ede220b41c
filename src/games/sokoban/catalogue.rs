//! What beginners get wrong in Sokoban. `rules` says what each mistake does.

use crate::games::model::{catalogue, habits};

catalogue! {
    ["Errors"]
    LowPatternAccepted: "low-pattern-accepted",
        "every pattern below 1 were allowed",
        "A pattern can be too low as well as too high.";
    NegativePatternAccepted: "negative-pattern-accepted",
        "a negative pattern were allowed",
        "Only 1, 2 and 3 are patterns. Zero is not the only number below them.";
    HighPatternAccepted: "high-pattern-accepted",
        "every pattern above 3 were allowed",
        "A pattern can be too high as well as too low.";
    SizesBeforePattern: "sizes-checked-before-pattern",
        "the sizes were checked before the pattern",
        "Only the first check that fails is reported, so their order matters.";
    ColumnsBeforeRows: "columns-checked-before-rows",
        "the columns were checked before the rows",
        "Only the first check that fails is reported, so their order matters.";
    EveryError: "every-error-reported",
        "every check that fails got an ERROR line",
        "Once one check has failed, the later ones must not be made.";
    CorridorNeedsOddColumns: "pattern-3-needs-odd-columns",
        "pattern 3 needed an odd number of columns",
        "The rule about odd columns is for patterns 1 and 2 only.";
    ThirdsUnchecked: "pattern-3-columns-unchecked",
        "pattern 3 could have any number of columns",
        "Pattern 3 has its own rule for the columns, and its own message.";
    CorridorRowsUnchecked: "pattern-3-rows-unchecked",
        "pattern 3 could have an even number of rows",
        "The rule about the rows holds for all three patterns.";
    PlaysOnAfterError: "plays-on-after-an-error",
        "the game went on after an ERROR line",
        "After an error, nothing more is read or printed. Put the game where only a good board reaches it.";

    ["Input"]
    SizesSwapped: "rows-and-columns-swapped",
        "the first line gave the columns before the rows",
        "Check the order of the variables where you read the first line.";
    PositionsSwapped: "positions-read-column-first",
        "each position gave its column before its row",
        "The row, which counts downwards, comes first.";
    BoxAndGoalSwapped: "box-and-goal-swapped",
        "the goal's position came before the box's",
        "The order is the player, the box, and then the goal.";

    ["Drawing the board"]
    MiddleRowTooHigh: "middle-row-too-high",
        "the middle row were one row higher",
        "Dividing whole numbers rounds down. Work out the middle of 5 rows by hand, counting from 1.";
    MiddleColumnTooFarLeft: "middle-column-too-far-left",
        "the middle column were one column further left",
        "Dividing whole numbers rounds down. Work out the middle of 7 columns by hand, counting from 1.";

    ["Pattern 1: two rooms"]
    DoorwayTooHigh: "doorway-too-high",
        "the doorway of pattern 1 were one row higher",
        "Dividing whole numbers rounds down. Work out the middle of 5 rows by hand, counting from 1.";
    MiddleWallTooFarLeft: "middle-wall-too-far-left",
        "the middle wall of pattern 1 stood one column further left",
        "Dividing whole numbers rounds down. Work out the middle of 7 columns by hand, counting from 1.";
    NoDoorway: "no-doorway",
        "the middle wall of pattern 1 had no doorway",
        "One square of the middle column is open.";

    ["Pattern 3: the letter H"]
    NoCorridor: "no-corridor",
        "pattern 3 had no corridor",
        "The middle row stays open between the two blocks.";
    BlocksStartEarly: "blocks-start-too-early",
        "the blocks of pattern 3 began one column earlier",
        "Look at the comparison for their first column: with 12 columns, it is column 5.";
    BlocksEndEarly: "blocks-end-too-early",
        "the blocks of pattern 3 ended one column earlier",
        "Look at the comparison for their last column: with 12 columns, it is column 8.";

    ["Drawing the board"]
    ZeroForPlayer: "zero-for-the-player",
        "the player were drawn with the digit 0",
        "The player is the capital letter O.";
    GoalOverPlayer: "goal-drawn-over-player",
        "the goal hid a player who stands on it",
        "When two things share a square, the first test that is true decides what is drawn.";
    SpacesBetweenSquares: "spaces-between-squares",
        "there were a space after every square",
        "Each square is exactly one character.";
    NoLineBreaks: "no-line-break-after-a-row",
        "the whole board went on one line",
        "End the line once for each row, after the loop over its columns.";
    BlankLineBeforeBoard: "blank-line-before-the-board",
        "a blank line came before the board",
        "Look for a line break that is printed before the first row.";

    ["Output"]
    BoardAtStart: "board-drawn-at-the-start",
        "the board were also drawn before the first move",
        "The board is drawn once, after the -1.";
    BoardAfterEachMove: "board-drawn-after-every-move",
        "the board were drawn after every move",
        "The board is drawn once, after the loop that reads the moves has ended.";

    ["Drawing the board"]
    BoardNeverDrawn: "board-never-drawn",
        "there were no board to draw",
        "After the moves, print one line for each row and one character for each square.";
    OnlyChecks: "nothing-after-the-checks",
        "it were done once the first line has passed its checks",
        "Next, read the three positions and draw the board. The moves can wait until that works.";

    ["Walking"]
    MovesIgnored: "moves-ignored",
        "the moves did nothing",
        "Read the moves in a loop until the -1, and play each before you draw the board.";
    FirstMoveSkipped: "first-move-skipped",
        "the first move were skipped",
        "If you read a move before the loop, play it before you read the next.";
    EndIsAMove: "end-marker-played-as-a-move",
        "the final -1 were one more move",
        "Test for -1 straight after reading it, before anything moves.";

    ["Input"]
    UpAndDownSwapped: "up-and-down-swapped",
        "8 moved down and 2 moved up",
        "Rows are numbered from the top, so going up makes the row smaller.";
    LeftAndRightSwapped: "left-and-right-swapped",
        "4 moved right and 6 moved left",
        "Columns are numbered from the left, so going left makes the column smaller.";

    ["Walking"]
    PlayerIgnoresInnerWalls: "player-ignores-inner-walls",
        "the player could walk through inner walls",
        "Every square that is drawn as W stops the player, not only the outer wall.";
    PillarsStopNothing: "pillars-stop-nothing",
        "the pillars of pattern 2 were drawn but stopped nothing",
        "The test for a wall when moving must cover each pattern, as the one for drawing does.";
    BlocksStopNothing: "blocks-stop-nothing",
        "the blocks of pattern 3 were drawn but stopped nothing",
        "The test for a wall when moving must cover each pattern, as the one for drawing does.";
    PlayerEntersFarWalls: "player-enters-bottom-and-right-walls",
        "the player could step onto the bottom and right walls",
        "The sizes include the outer wall, so the last row and the last column are wall.";
    PlayerEntersNearWalls: "player-enters-top-and-left-walls",
        "the player could step onto the top and left walls",
        "Rows and columns count from 1, so row 1 and column 1 are wall.";
    GoalStopsPlayer: "goal-stops-the-player",
        "the goal were a wall to the player",
        "The goal is an open square like any other.";
    WallMessageGivesWall: "wall-message-gives-the-wall",
        "\"Wall moving\" gave the wall's square",
        "The message gives the square where the player is standing.";
    WallMessageColumnFirst: "wall-message-column-first",
        "\"Wall moving\" gave the column before the row",
        "The row comes first in the message.";
    NoWallMessage: "no-wall-message",
        "walking into a wall printed nothing",
        "Each move that a wall stops gets a line of its own.";
    NumberForLetter: "message-gives-the-number",
        "messages gave the move's number",
        "Messages name the move by its letter: U, D, L or R.";
    StopsAtWall: "stops-at-the-first-wall",
        "the game ended at the first wall",
        "After a blocked move, play goes on with the next one.";

    ["Pushing the box"]
    BoxIgnoresInnerWalls: "box-ignores-inner-walls",
        "the box could pass through inner walls",
        "The square beyond the box needs the same test for a wall as the square ahead of the player.";
    BoxIgnoresOuterWall: "box-ignores-the-outer-wall",
        "the box could pass through the outer wall",
        "The square beyond the box needs the same test for a wall as the square ahead of the player.";
    BoxIgnoresWalls: "box-ignores-all-walls",
        "no wall could stop the box",
        "Before the box moves, look at the square just beyond it.";
    WalksThroughBox: "player-walks-through-the-box",
        "the player walked through the box without pushing it",
        "Before the player steps, check whether the box is on that square.";
    PushesFromAfar: "box-pushed-from-afar",
        "sharing a row or a column with the box were enough to push it",
        "Two squares are the same only if both their rows and their columns are.";
    PlayerStaysBehind: "player-stays-behind-the-box",
        "the player stood still while pushing the box",
        "A push moves both: the player steps to where the box was.";
    PlayerClimbsBox: "player-steps-onto-a-blocked-box",
        "the player stepped onto a box that cannot move",
        "When the box is blocked, neither of them moves.";
    BoxMessageGivesBox: "box-message-gives-the-box",
        "\"Box blocked\" gave the box's square",
        "The message gives the square where the player is standing.";
    BoxMessageGivesWall: "box-message-gives-the-wall",
        "\"Box blocked\" gave the wall's square",
        "The message gives the square where the player is standing.";
    BoxMessageColumnFirst: "box-message-column-first",
        "\"Box blocked\" gave the column before the row",
        "The row comes first in the message.";
    WallMessageForBox: "wall-message-for-a-blocked-box",
        "a blocked push printed \"Wall moving\"",
        "A wall that stops the box has a message of its own.";
    NoBoxMessage: "no-box-message",
        "a blocked push printed nothing",
        "Each push that a wall stops gets a line of its own.";

    ["Solving the level"]
    PlainBoxOnGoal: "box-on-goal-drawn-as-b",
        "a box on the goal were drawn as B",
        "The box has another character while it is on the goal. Test for that case first.";
    GoalOverBox: "goal-drawn-over-box",
        "the goal hid a box that stands on it",
        "When two things share a square, the first test that is true decides what is drawn.";
    StopsOnceSolved: "stops-once-solved",
        "the game ended when the box reached the goal",
        "Only the -1 ends the moves. The box may yet be pushed off the goal.";
    BoxSticksToGoal: "box-sticks-to-the-goal",
        "the box could not be pushed off the goal",
        "The goal is an open square like any other, for the box too.";
    StaysSolved: "stays-solved",
        "the level stayed solved after the box has left the goal",
        "What counts is where the box is after the last move.";
    SolvedOnlyByPush: "solved-only-by-a-push",
        "a box that starts on the goal did not solve the level",
        "Decide whether the level is solved after the moves, even if the box never moved.";
    SolvedByRowOrColumn: "solved-by-row-or-column",
        "the goal's row or column alone were enough to solve the level",
        "Two squares are the same only if both their rows and their columns are.";
    SolvedByPlayer: "solved-by-the-player",
        "the player, not the box, had to reach the goal",
        "Check whose position you compare with the goal's.";
    AlwaysSolved: "always-solved",
        "every level were solved",
        "Look at the test before the congratulations: does each variable in it have a value, and is each = meant as ==?";
    NeverSolved: "never-solved",
        "a box on the goal were nothing special",
        "After the last move, check whether the box is on the goal. Both its character and the last line depend on that.";
    NeverCongratulates: "never-congratulates",
        "a solved level earned no congratulations",
        "After the board, check whether the box is on the goal.";
    AlwaysLevelOne: "always-level-1",
        "every level were level 1",
        "The number in the congratulations is the board's pattern.";
    NoBlankLineAfterBoard: "no-blank-line-before-congratulations",
        "the congratulations came straight after the board",
        "One blank line stands between them.";
    CongratulatesFirst: "congratulations-before-the-board",
        "the congratulations came before the board",
        "The order is the messages, the board, and then the congratulations.";
}

habits! {
    /// A wall is drawn over whatever else is on its square.
    WallsDrawnOnTop: BoxIgnoresInnerWalls, BoxIgnoresOuterWall, BoxIgnoresWalls,
        PlayerIgnoresInnerWalls, PillarsStopNothing, BlocksStopNothing, PlayerEntersFarWalls,
        PlayerEntersNearWalls, SizesSwapped, PositionsSwapped, MiddleRowTooHigh,
        MiddleColumnTooFarLeft, DoorwayTooHigh, MiddleWallTooFarLeft, NoDoorway, NoCorridor,
        BlocksStartEarly, CorridorRowsUnchecked;
    /// The box is looked for before the wall, so the player follows it into one.
    BoxTestedFirst: BoxIgnoresInnerWalls, BoxIgnoresOuterWall, BoxIgnoresWalls;
    /// The outer wall is tested with `==`, so all beyond it is open.
    ThinOuterWall: SizesSwapped, PositionsSwapped, BoxIgnoresWalls, PushesFromAfar;
    /// Where both are on one square, the box is drawn.
    BoxDrawnOverPlayer: WalksThroughBox, PlayerClimbsBox, BoxAndGoalSwapped;
    /// A message names the way that the player went, not the key.
    LetterOfDirection: UpAndDownSwapped, LeftAndRightSwapped;
    /// The box's symbol follows the variable that says whether the level is solved.
    StarFollowsFlag: AlwaysSolved, StaysSolved, SolvedOnlyByPush, SolvedByRowOrColumn,
        SolvedByPlayer;
    /// Solving is noticed only on a push.
    StartNotChecked: StaysSolved, StopsOnceSolved;
    /// A number that is no move repeats the last, instead of falling to the final `else`.
    StaleDirection: EndIsAMove;
    /// For pattern 3, the multiple of 3 is checked before the odd number.
    ThirdsCheckedFirst: CorridorNeedsOddColumns;
    /// Sizes are checked pattern by pattern, so an unknown one has none.
    SizesByPattern: LowPatternAccepted, NegativePatternAccepted, HighPatternAccepted, EveryError;
}
