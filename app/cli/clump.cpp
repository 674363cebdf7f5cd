#include <array>

#include "app/cli/commands.hpp"
#include "app/explore/grain/clump_file.hpp"
#include "scenes/language/input_error.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab::cli {

int generate_clump(const ClumpArguments& arguments) {
    constexpr std::array<std::string_view, 2> placements{"even", "random"};
    grains::ClumpRecipe recipe;
    // The core is a sphere too.
    recipe.bumps = static_cast<int>(whole_from("bumps", arguments.bumps, 0, most_spheres - 1));
    if (arguments.dimension) recipe.dimension = static_cast<int>(whole_from("dimension", *arguments.dimension, 2, 3));
    if (arguments.radius) recipe.radius = number_for("radius", *arguments.radius);
    recipe.bump_radius = arguments.bump_radius ? number_for("bump-radius", *arguments.bump_radius) : recipe.radius / 10;
    recipe.random = index_of_name(arguments.placement, placements, "there is no placement") == 1;
    recipe.hollow = arguments.hollow;
    recipe.seed = seed_from(arguments.seed);
    const Dialect dialect = dialect_from(arguments.table);

    if (recipe.radius <= 0) throw InputError(i18n("radius must be positive, not %1", {brief(recipe.radius)}));
    if (recipe.bump_radius <= 0 || recipe.bump_radius >= recipe.radius) {
        throw InputError(i18n("bump-radius must be above 0 and below the clump's radius of %1, not %2",
                              {brief(recipe.radius), brief(recipe.bump_radius)}));
    }
    if (recipe.hollow && recipe.bumps == 0)
        throw InputError(i18n("a hollow clump with no bumps would be empty. Give it bumps, or leave out --hollow"));

    OutputFile file(arguments.table.out);
    write_clump(grains::make_clump(recipe), dialect, file);
    file.commit();
    return 0;
}

}  // namespace spinlab::cli
