//! What beginners get wrong in their blocks. `classes` says what each mistake does.

use crate::games::Mistakes;
use crate::games::model::catalogue;

catalogue!(Mistake {
    JMirrored: "j-mirrored", "Shapes",
        "the J block started as its mirror image, which is an L",
        "Compare the cells that JBlock's constructor fills with the picture. Column 0 is on the \
         left.";
    SMirrored: "s-mirrored", "Shapes",
        "the S block started as its mirror image, which is a Z",
        "Compare the cells that SBlock's constructor fills with the picture. The upper pair lies \
         to the right of the lower pair.";
    IInTopRow: "i-in-top-row", "Shapes",
        "the I block started in the top row of its grid",
        "Rows count from 0, and the picture of the I block has an empty row above the filled one.";
    ShapesTransposed: "shapes-transposed", "Shapes",
        "the constructors swapped rows and columns",
        "grid.set takes the row first and the column second, not x and then y.";
    ShapesUpsideDown: "shapes-upside-down", "Shapes",
        "the constructors counted rows from the bottom",
        "On the field y points up, but inside a grid row 0 is the top row.";
    ShapesEmpty: "shapes-empty", "Shapes",
        "the constructors filled no cell of the block's grid",
        "Each subclass must fill the grid that it inherits from Block, not a new one in a local \
         variable.";

    MovesLost: "moves-lost", "Moving and falling",
        "the move methods never changed the position",
        "Changing a number that getX or getY returned, or a copy of the point, leaves the block's \
         own position as it was.";
    LeftAndRightSwapped: "left-and-right-swapped", "Moving and falling",
        "moveLeft and moveRight were swapped",
        "x is 0 at the left of the field, and grows to the right.";
    FallsUp: "falls-up", "Moving and falling",
        "moveDown moved the block up",
        "On this field y points up, unlike on most screens: the top row has the largest y.";
    LeftWall: "left-wall", "Moving and falling",
        "a wall stopped the block at the left edge of the field",
        "There are no walls in this model, so moveLeft has nothing to check.";
    RightWall: "right-wall", "Moving and falling",
        "a wall stopped the block at the right edge of the field",
        "There are no walls in this model, so moveRight has nothing to check.";
    Floor: "floor", "Moving and falling",
        "a floor stopped the block at the bottom of the field",
        "There is no floor in this model, so moveDown has nothing to check.";
    SharedPosition: "shared-position", "What to write",
        "all blocks shared one position",
        "A static field belongs to the class, not to one object. Look at how the position is \
         declared.";

    SpinsLost: "spins-lost", "Spinning",
        "the spin methods never changed the grid",
        "If you build the turned shape in a new grid, it must end up in the block's own grid \
         field.";
    LeftSpinLost: "left-spin-lost", "Spinning",
        "spinLeft never changed the grid",
        "Check that spinLeft is written, that it is spelt so, and that it stores its result.";
    SpinsSwapped: "spins-swapped", "Spinning",
        "spinLeft and spinRight were swapped",
        "Right is clockwise: the top row becomes the right column. Follow the top left cell \
         through your method on paper.";
    BothSpinsRight: "both-spins-right", "Spinning",
        "spinLeft turned clockwise, just as spinRight does",
        "If you began spinLeft as a copy of spinRight, it still has to turn the other way.";
    BothSpinsLeft: "both-spins-left", "Spinning",
        "spinRight turned anticlockwise, just as spinLeft does",
        "If you began spinRight as a copy of spinLeft, it still has to turn the other way.";
    SpinTransposes: "spin-transposes", "Spinning",
        "a spin only swapped rows and columns",
        "That flips the grid over its diagonal. Work out on paper where a quarter turn takes each \
         corner.";
    SpinClearsFirst: "spin-clears-first", "Spinning",
        "a spin left the grid empty",
        "Assigning the grid to another variable does not copy it, so clearing one clears both. \
         Check that you read the old cells while they are still there.";
    SpinInPlace: "spin-in-place", "Spinning",
        "a spin wrote into the grid that it was still reading",
        "Cells that you have just filled get turned again. The old shape and the new one need \
         separate grids until the spin is done.";
    SpinKeepsOldCells: "spin-keeps-old-cells", "Spinning",
        "a spin filled the new cells without emptying the old ones",
        "grid.set only ever fills a cell. What becomes of the cells that the block has left?";
    TwoOrientations: "two-orientations", "Spinning",
        "the I and S blocks had only two grids each",
        "After two spins the outline is the same, but it lies one row lower in the grid. Each \
         block has four pictures.";
    SharedGrid: "shared-grid", "What to write",
        "all blocks shared one grid",
        "A static field belongs to the class, not to one object. Look at how the grid is declared.";
    SharedSpinCount: "shared-spin-count", "What to write",
        "all blocks shared one count of spins",
        "A new block carries on from the last one's spins. Look for a static field that a spin \
         changes.";

    DrawsNothing: "draws-nothing", "Drawing",
        "draw() painted nothing on the field",
        "Check that draw() calls paintSquare, and that the squares it names start from the \
         block's position.";
    DrawsUpsideDown: "draws-upside-down", "Drawing",
        "draw() put the later rows of the grid higher up",
        "Rows count downwards but y points up, so each row lies at a smaller y than the one before.";
    DrawsTransposed: "draws-transposed", "Drawing",
        "draw() swapped rows and columns",
        "The column goes with x and the row with y, and grid.get takes the row first.";
    DrawsEveryCell: "draws-every-cell", "Drawing",
        "draw() painted the empty cells too",
        "Ask the grid whether a cell is filled before you paint it.";
    DrawsThreeRows: "draws-three-rows", "Drawing",
        "draw() took every grid to have 3 rows",
        "The I block's grid is larger than the others. Ask the grid for its size.";
    DrawsOneShort: "draws-one-short", "Drawing",
        "draw() left out the last row and the last column",
        "Check where the loops in draw() stop. They must reach every row and every column.";
});

/// A way of writing a method that shows only together with a mistake.
#[derive(Clone, Copy)]
pub enum Habit {
    /// A wall or floor stops the grid's far side, not its top left corner.
    StopsWholeGrid,
    FloorIsAtZero,
    LeftIsThreeRights,
    /// A spin looks up where each cell comes from, not where it goes.
    FetchesCells,
    /// A spin copies the empty cells as well as the filled ones.
    CopiesEmptyCells,
    /// Both of `draw`'s loops have the same bound.
    DrawsSquare,
}

impl From<Habit> for usize {
    fn from(habit: Habit) -> usize {
        Mistake::CATALOGUE.len() + habit as usize
    }
}

/// The mistakes with every mix of the habits that they bring out.
pub fn variants(mistakes: Mistakes) -> Vec<Mistakes> {
    let shown_by: [(Habit, &[Mistake]); 6] = [
        (Habit::StopsWholeGrid, &[Mistake::RightWall, Mistake::Floor]),
        (Habit::FloorIsAtZero, &[Mistake::Floor]),
        (Habit::LeftIsThreeRights, &[Mistake::SpinInPlace, Mistake::SpinKeepsOldCells]),
        (Habit::FetchesCells, &[Mistake::SpinInPlace]),
        (Habit::CopiesEmptyCells, &[Mistake::SpinInPlace]),
        (Habit::DrawsSquare, &[Mistake::DrawsThreeRows]),
    ];
    let mut variants = vec![mistakes];
    for (habit, slips) in shown_by {
        if slips.iter().any(|slip| mistakes.has(*slip)) {
            variants.extend(variants.clone().into_iter().map(|each| each.with(habit)));
        }
    }
    variants
}
