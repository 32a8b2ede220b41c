//! What beginners get wrong in their blocks. `classes` says what each mistake does.

use crate::games::model::{catalogue, habits};

catalogue! {
    ["Shapes"]
    JMirrored: "j-mirrored",
        "the J block started as its mirror image, which is an L",
        "Compare the cells that JBlock's constructor fills with the picture. Column 0 is on the \
         left.";
    SMirrored: "s-mirrored",
        "the S block started as its mirror image, which is a Z",
        "Compare the cells that SBlock's constructor fills with the picture. The upper pair lies \
         to the right of the lower pair.";
    IInTopRow: "i-in-top-row",
        "the I block started in the top row of its grid",
        "Rows count from 0, and the picture of the I block has an empty row above the filled one.";
    ShapesTransposed: "shapes-transposed",
        "the constructors swapped rows and columns",
        "grid.set takes the row first and the column second, not x and then y.";
    ShapesUpsideDown: "shapes-upside-down",
        "the constructors counted rows from the bottom",
        "On the field y points up, but inside a grid row 0 is the top row.";
    ShapesEmpty: "shapes-empty",
        "the constructors filled no cell of the block's grid",
        "Each subclass must fill the grid that it inherits from Block, not a new one in a local \
         variable.";

    ["Moving and falling"]
    MovesLost: "moves-lost",
        "the move methods never changed the position",
        "Changing a number that getX or getY returned, or a copy of the point, leaves the block's \
         own position as it was.";
    LeftAndRightSwapped: "left-and-right-swapped",
        "moveLeft and moveRight were swapped",
        "x is 0 at the left of the field, and grows to the right.";
    FallsUp: "falls-up",
        "moveDown moved the block up",
        "On this field y points up, unlike on most screens: the top row has the largest y.";
    LeftWall: "left-wall",
        "a wall stopped the block at the left edge of the field",
        "There are no walls in this lab, so moveLeft has nothing to check.";
    RightWall: "right-wall",
        "a wall stopped the block at the right edge of the field",
        "There are no walls in this lab, so moveRight has nothing to check.";
    Floor: "floor",
        "a floor stopped the block at the bottom of the field",
        "There is no floor in this lab, so moveDown has nothing to check.";

    ["What to write"]
    SharedPosition: "shared-position",
        "all blocks shared one position",
        "A static field belongs to the class, not to one object. Look at how the position is \
         declared.";

    ["Spinning"]
    SpinsLost: "spins-lost",
        "the spin methods never changed the grid",
        "If you build the turned shape in a new grid, it must end up in the block's own grid \
         field.";
    LeftSpinLost: "left-spin-lost",
        "spinLeft never changed the grid",
        "Check that spinLeft is written, that it is spelt so, and that it stores its result.";
    SpinsSwapped: "spins-swapped",
        "spinLeft and spinRight were swapped",
        "Right is clockwise: the top row becomes the right column. Follow the top left cell \
         through your method on paper.";
    BothSpinsRight: "both-spins-right",
        "spinLeft turned clockwise, just as spinRight does",
        "If you began spinLeft as a copy of spinRight, it still has to turn the other way.";
    BothSpinsLeft: "both-spins-left",
        "spinRight turned anticlockwise, just as spinLeft does",
        "If you began spinRight as a copy of spinLeft, it still has to turn the other way.";
    SpinTransposes: "spin-transposes",
        "a spin only swapped rows and columns",
        "That flips the grid over its diagonal. Work out on paper where a quarter turn takes each \
         corner.";
    SpinClearsFirst: "spin-clears-first",
        "a spin left the grid empty",
        "Assigning the grid to another variable does not copy it, so clearing one clears both. \
         Check that you read the old cells while they are still there.";
    SpinInPlace: "spin-in-place",
        "a spin wrote into the grid that it was still reading",
        "Cells that you have just filled get turned again. The old shape and the new one need \
         separate grids until the spin is done.";
    SpinKeepsOldCells: "spin-keeps-old-cells",
        "a spin filled the new cells without emptying the old ones",
        "grid.set only ever fills a cell. What becomes of the cells that the block has left?";
    TwoOrientations: "two-orientations",
        "the I and S blocks had only two grids each",
        "After two spins the outline is the same, but it lies one row lower in the grid. Each \
         block has four pictures.";

    ["What to write"]
    SharedGrid: "shared-grid",
        "all blocks shared one grid",
        "A static field belongs to the class, not to one object. Look at how the grid is declared.";
    SharedSpinCount: "shared-spin-count",
        "all blocks shared one count of spins",
        "A new block carries on from the last one's spins. Look for a static field that a spin \
         changes.";

    ["Drawing"]
    DrawsNothing: "draws-nothing",
        "draw() painted nothing on the field",
        "Check that draw() calls paintSquare, and that the squares it names start from the \
         block's position.";
    DrawsUpsideDown: "draws-upside-down",
        "draw() put the later rows of the grid higher up",
        "Rows count downwards but y points up, so each row lies at a smaller y than the one before.";
    DrawsTransposed: "draws-transposed",
        "draw() swapped rows and columns",
        "The column goes with x and the row with y, and grid.get takes the row first.";
    DrawsEveryCell: "draws-every-cell",
        "draw() painted the empty cells too",
        "Ask the grid whether a cell is filled before you paint it.";
    DrawsThreeRows: "draws-three-rows",
        "draw() took every grid to have 3 rows",
        "The I block's grid is larger than the others. Ask the grid for its size.";
    DrawsOneShort: "draws-one-short",
        "draw() left out the last row and the last column",
        "Check where the loops in draw() stop. They must reach every row and every column.";
}

habits! {
    /// A wall or floor stops the grid's far side, not its top left corner.
    StopsWholeGrid: RightWall, Floor;
    /// The lowest row that a block can reach has y = 0, not 1.
    FloorIsAtZero: Floor;
    /// A left spin is made as three right spins.
    LeftIsThreeRights: SpinInPlace, SpinKeepsOldCells;
    /// A spin looks up where each cell comes from, not where it goes.
    FetchesCells: SpinInPlace;
    /// A spin copies the empty cells as well as the filled ones.
    CopiesEmptyCells: SpinInPlace;
    /// Both of `draw`'s loops have the same bound.
    DrawsSquare: DrawsThreeRows;
}
