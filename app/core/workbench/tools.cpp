#include "app/core/workbench/tools.hpp"

#include "app/core/workbench/new_links.hpp"
#include "app/core/workbench/new_solids.hpp"
#include "language/text.hpp"

namespace spinlab::workbench {

std::span<const Tool> tools() {
    static const std::vector<Tool> all{
        {"track", i18n("Track"), i18n("Drag a straight track, or click its corners and double-click the last."),
         place_track, true},
        {"curve", i18n("Curve"), i18n("Click the points of a smooth track, and double-click the last."), place_curve,
         true},
        {"loop", i18n("Loop"), i18n("Click on a straight stretch of track, or drag up from it to the loop's top."),
         place_loop},
        {"ball", i18n("Ball"), i18n("Click where the ball is to be, or drag from its centre to its rim."), place_ball},
        {"pulley", i18n("Pulley"), i18n("Click where the axle is to be, or drag from there to the rim."), place_pulley},
        {"block", i18n("Block"), i18n("Click where the block is to be, or drag from corner to corner."), place_block},
        {"plate", i18n("Plate"),
         i18n("Drag the slope of a wedge, or click the corners of a plate and double-click the last."), place_plate,
         true},
        {"rod", i18n("Rod"), i18n("Drag from one end of the rod to the other."), place_rod},
        {"point", i18n("Weight"), i18n("Click where the point mass is to be. On a body it is fixed to that."),
         place_point},
        {"pin", i18n("Hinge"),
         i18n("Click on a body to hinge it to the room, or where two overlap to hinge them together."), place_pin},
        {"weld", i18n("Weld"), i18n("Click on a body, and then on another or on the empty room."), place_weld},
        {"guide", i18n("Guide"), i18n("Drag from a body along the line on which it is to slide."), place_guide},
        {"rope", i18n("Rope"),
         i18n("Click one end, each pulley, and the other end. For a yo-yo, double-click the rim."), place_rope},
        {"spring", i18n("Spring"), i18n("Click the two ends of the spring."), place_spring},
        {"belt", i18n("Belt"), i18n("Click on two discs that have axles."), place_belt},
        {"force", i18n("Force"), i18n("Drag the force's arrow from a body."), place_force},
        {"contact", i18n("Contact"), i18n("Click on two parts, to give the pair its own friction and bounce."),
         place_contact},
        {"gate", i18n("Gate"), i18n("Drag from a body to the line at which the run is to end."), place_gate},
        {"trace", i18n("Trace"), i18n("Click on the point of a body whose path is to be drawn."), place_trace}};
    return all;
}

}  // namespace spinlab::workbench
