// Always defects.

fn turn(me) {
    "defect"
}
