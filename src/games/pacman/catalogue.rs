//! What beginners get wrong in their games. `rules` and `ghosts` say what each mistake does.

use crate::games::model::catalogue;

catalogue! {
    ["Starting the game"]
    NoInstructions: "no-instructions",
        "it did not have to tell the player about all four keys",
        "Before you read the first key, print each of W, A, S and D standing alone, or WASD.";
    NoStartShown: "no-start-shown",
        "the positions were printed only after a move",
        "Print the five positions once before your loop reads its first key.";

    ["The board"]
    GhostStartsElsewhere: "ghost-starts-elsewhere",
        "a ghost started on the wrong square",
        "Compare the numbers that you give each ghost with the table. x comes first, then y.";
    PrintsYFirst: "prints-y-first",
        "positions were printed with y first",
        "The moves are right, so look only at the code that prints a position.";

    ["Moving Pacman"]
    UpAndDownSwapped: "up-and-down-swapped",
        "W moved Pacman down and S moved him up",
        "y is 0 at the bottom of this board, unlike the rows of an array or a screen.";
    LeftAndRightSwapped: "left-and-right-swapped",
        "A moved Pacman right and D moved him left",
        "x is 0 at the left of the board. Check which method each of the two keys calls.";
    NoLastPositions: "no-last-positions",
        "the positions were not needed on the last turn",
        "Look at the order of the steps in a turn: the positions come before the game can end.";

    ["Invalid moves"]
    NoEdges: "no-edges",
        "the board had no edges for Pacman",
        "Before you move him, work out where he would land, and whether that is on the board.";
    TopEdgeOpen: "top-edge-open",
        "Pacman could leave by the top edge",
        "The board has 5 rows, so the largest y is 4. Test the square that he would land on.";
    LeftEdgeOpen: "left-edge-open",
        "Pacman could leave by the left edge",
        "The smallest x is 0. Test the square that he would land on.";
    BottomEdgeOpen: "bottom-edge-open",
        "Pacman could leave by the bottom edge",
        "The smallest y is 0. Test the square that he would land on.";
    RightEdgeOpen: "right-edge-open",
        "Pacman could leave by the right edge",
        "The board has 5 columns, so the largest x is 4. Test the square that he would land on.";
    ZeroIsOffTheBoard: "zero-is-off-the-board",
        "the squares where x or y is 0 were off the board",
        "Both x and y count from 0. Check the comparisons for the left and bottom edges.";
    SilentRefusal: "silent-refusal",
        "it could refuse a move without the word \"invalid\"",
        "The rest of the message is up to you, but that word must be in it, on System.out.";
    ValidCalledInvalid: "valid-called-invalid",
        "a move that it had made could also be \"invalid\"",
        "An else belongs only to the if just before it, and a case without a break runs on into \
         the next.";
    RefusalMovesPacman: "refusal-moves-pacman",
        "a refused move still moved Pacman",
        "He is off the board by the time you refuse. Test the move before you make it.";
    RefusalMovesGhosts: "refusal-moves-ghosts",
        "the ghosts moved after an invalid move too",
        "An invalid move is not a turn. After the message, go straight back to reading a key.";
    RefusalMovesGhostsUnseen: "refusal-moves-ghosts-unseen",
        "the ghosts moved after an invalid move, without being shown",
        "An invalid move is not a turn. Check that the code that moves the ghosts is skipped too.";

    ["Moving the ghosts"]
    GhostNeverMoves: "ghost-never-moves",
        "at least one ghost never moved",
        "Check that every turn reaches all four ghosts, and that each stores its new position.";
    GhostsLeave: "ghosts-leave",
        "a ghost could leave the board",
        "A ghost's new square needs the same test as Pacman's: x and y both go from 0 to 4.";
    GhostsOverlap: "ghosts-overlap",
        "two ghosts could share a square",
        "Check a ghost's new square against each of the other three, where they stand now.";
    BlockedGhostStays: "blocked-ghost-stays",
        "a ghost gave up when the step that it picked was blocked",
        "It must pick again, and may stay only when none of its four steps is free.";
    JumpingGhostStays: "jumping-ghost-stays",
        "a ghost that jumps could stay where it was",
        "It must pick again whenever the square is taken, and its own square counts as taken.";
    GhostsNotRandom: "ghosts-not-random",
        "the ghosts followed a fixed pattern",
        "Make one Random for the whole game, and draw from it for every ghost on every turn.";

    ["Ending the game"]
    CatchUnnoticed: "catch-unnoticed",
        "a ghost could land on Pacman without ending the game",
        "Look for a catch after the ghosts have moved, and make sure that a catch by any one of \
         the four is enough.";
    CaughtTooSoon: "caught-too-soon",
        "walking onto a ghost ended the game",
        "Pacman is caught only by where the ghosts stand after they have moved, so look only then.";
    NoGameOver: "no-game-over",
        "it could end without the words \"game over\"",
        "The rest of the message is up to you, but those two words must be in it, on System.out.";
    ReadsAfterTheEnd: "reads-after-the-end",
        "it needed another key after the game was over",
        "Once the score is printed, nothing may read again. A break leaves only the innermost loop \
         or switch.";
    NoScore: "no-score",
        "it could end without printing \"Score: N\"",
        "The form matters here: the word Score, a colon, and then the number.";
    ScoreOneShort: "score-one-short",
        "the score were one less than the number of valid moves",
        "The move on which Pacman is caught counts too. Look at when you add to the score.";
    ScoreOneOver: "score-one-over",
        "the score were one more than the number of valid moves",
        "Look at the value that the score starts with, and at every place that adds to it.";
    ScoreCountsRefusals: "score-counts-refusals",
        "invalid moves counted towards the score",
        "Add to the score only once you know that the move is valid.";
}
