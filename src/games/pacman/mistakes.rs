//! What beginners get wrong in their games. `rules` and `ghosts` say what each mistake does.

use crate::games::model::catalogue;

catalogue!(Mistake {
    NoInstructions: "no-instructions", "Starting the game",
        "it did not have to tell the player about all four keys",
        "Before you read the first key, print each of W, A, S and D standing alone, or WASD.";
    NoStartShown: "no-start-shown", "Starting the game",
        "the positions were printed only after a move",
        "Print the five positions once before your loop reads its first key.";
    GhostStartsElsewhere: "ghost-starts-elsewhere", "The board",
        "a ghost started on the wrong square",
        "Compare the numbers that you give each ghost with the table. x comes first, then y.";
    PrintsYFirst: "prints-y-first", "The board",
        "positions were printed with y first",
        "The moves are right, so look only at the code that prints a position.";

    UpAndDownSwapped: "up-and-down-swapped", "Moving Pacman",
        "W moved Pacman down and S moved him up",
        "y is 0 at the bottom of this board, unlike the rows of an array or a screen.";
    LeftAndRightSwapped: "left-and-right-swapped", "Moving Pacman",
        "A moved Pacman right and D moved him left",
        "x is 0 at the left of the board. Check which method each of the two keys calls.";
    NoLastPositions: "no-last-positions", "Moving Pacman",
        "the positions were not needed on the last turn",
        "Look at the order of the steps in a turn: the positions come before the game can end.";

    NoEdges: "no-edges", "Invalid moves",
        "the board had no edges for Pacman",
        "Before you move him, work out where he would land, and whether that is on the board.";
    TopEdgeOpen: "top-edge-open", "Invalid moves",
        "Pacman could leave by the top edge",
        "The board has 5 rows, so the largest y is 4. Test the square that he would land on.";
    LeftEdgeOpen: "left-edge-open", "Invalid moves",
        "Pacman could leave by the left edge",
        "The smallest x is 0. Test the square that he would land on.";
    BottomEdgeOpen: "bottom-edge-open", "Invalid moves",
        "Pacman could leave by the bottom edge",
        "The smallest y is 0. Test the square that he would land on.";
    RightEdgeOpen: "right-edge-open", "Invalid moves",
        "Pacman could leave by the right edge",
        "The board has 5 columns, so the largest x is 4. Test the square that he would land on.";
    ZeroIsOffTheBoard: "zero-is-off-the-board", "Invalid moves",
        "the squares where x or y is 0 were off the board",
        "Both x and y count from 0. Check the comparisons for the left and bottom edges.";
    SilentRefusal: "silent-refusal", "Invalid moves",
        "it could refuse a move without the word \"invalid\"",
        "The rest of the message is up to you, but that word must be in it, on System.out.";
    ValidCalledInvalid: "valid-called-invalid", "Invalid moves",
        "a move that it had made could also be \"invalid\"",
        "An else belongs only to the if just before it, and a case without a break runs on into \
         the next.";
    RefusalMovesPacman: "refusal-moves-pacman", "Invalid moves",
        "a refused move still moved Pacman",
        "He is off the board by the time you refuse. Test the move before you make it.";
    RefusalMovesGhosts: "refusal-moves-ghosts", "Invalid moves",
        "the ghosts moved after an invalid move too",
        "An invalid move is not a turn. After the message, go straight back to reading a key.";
    RefusalMovesGhostsUnseen: "refusal-moves-ghosts-unseen", "Invalid moves",
        "the ghosts moved after an invalid move, without being shown",
        "An invalid move is not a turn. Check that the code that moves the ghosts is skipped too.";

    GhostNeverMoves: "ghost-never-moves", "Moving the ghosts",
        "at least one ghost never moved",
        "Check that every turn reaches all four ghosts, and that each stores its new position.";
    GhostsLeave: "ghosts-leave", "Moving the ghosts",
        "a ghost could leave the board",
        "A ghost's new square needs the same test as Pacman's: x and y both go from 0 to 4.";
    GhostsOverlap: "ghosts-overlap", "Moving the ghosts",
        "two ghosts could share a square",
        "Check a ghost's new square against each of the other three, where they stand now.";
    BlockedGhostStays: "blocked-ghost-stays", "Moving the ghosts",
        "a ghost gave up when the step that it picked was blocked",
        "It must pick again, and may stay only when none of its four steps is free.";
    JumpingGhostStays: "jumping-ghost-stays", "Moving the ghosts",
        "a ghost that jumps could stay where it was",
        "It must pick again whenever the square is taken, and its own square counts as taken.";
    GhostsNotRandom: "ghosts-not-random", "Moving the ghosts",
        "the ghosts followed a fixed pattern",
        "Make one Random for the whole game, and draw from it for every ghost on every turn.";

    CatchUnnoticed: "catch-unnoticed", "Ending the game",
        "a ghost could land on Pacman without ending the game",
        "Look for a catch after the ghosts have moved, and make sure that a catch by any one of \
         the four is enough.";
    CaughtTooSoon: "caught-too-soon", "Ending the game",
        "walking onto a ghost ended the game",
        "Pacman is caught only by where the ghosts stand after they have moved, so look only then.";
    NoGameOver: "no-game-over", "Ending the game",
        "it could end without the words \"game over\"",
        "The rest of the message is up to you, but those two words must be in it, on System.out.";
    ReadsAfterTheEnd: "reads-after-the-end", "Ending the game",
        "it needed another key after the game was over",
        "Once the score is printed, nothing may read again. A break leaves only the innermost loop \
         or switch.";
    NoScore: "no-score", "Ending the game",
        "it could end without printing \"Score: N\"",
        "The form matters here: the word Score, a colon, and then the number.";
    ScoreOneShort: "score-one-short", "Ending the game",
        "the score were one less than the number of valid moves",
        "The move on which Pacman is caught counts too. Look at when you add to the score.";
    ScoreOneOver: "score-one-over", "Ending the game",
        "the score were one more than the number of valid moves",
        "Look at the value that the score starts with, and at every place that adds to it.";
    ScoreCountsRefusals: "score-counts-refusals", "Ending the game",
        "invalid moves counted towards the score",
        "Add to the score only once you know that the move is valid.";
});
