#include "app/explore/grain/clump_file.hpp"

#include <algorithm>

#include "app/tables/table.hpp"
#include "scenes/language/text.hpp"
#include "scenes/language/typed_text.hpp"

namespace spinlab {
namespace {

/// Room for 200 bytes a sphere. A larger table would take seconds to read before its rows could be refused.
constexpr std::size_t most_clump_bytes = 20 * megabyte;

/// Reads the spheres from a table.
class ClumpTable {
public:
    ClumpTable(const Table& table, std::string file_name) : table_(table), file_name_(std::move(file_name)) {
        if (table.header_line == 0)
            take_columns_in_order();
        else
            take_columns_by_name();
    }

    [[nodiscard]] grains::Clump clump() const {
        if (table_.rows() > most_spheres)
            refuse(table_.lines[most_spheres],
                   i18n("a clump may have at most %1 spheres", {std::to_string(most_spheres)}));
        grains::Clump clump{static_cast<int>(axes_.size()), std::vector<grains::Sphere>(table_.rows())};
        for (std::size_t row = 0; row < table_.rows(); ++row) {
            grains::Sphere& sphere = clump.spheres[row];
            for (int axis = 0; axis < clump.dimension; ++axis) sphere.centre[axis] = length(*axes_[axis], row);
            sphere.radius = length(*radius_, row);
            if (sphere.radius <= 0)
                refuse(table_.lines[row], i18n("the radius must be positive, not %1", {exact(sphere.radius)}));
        }
        return clump;
    }

private:
    [[noreturn]] void refuse(std::size_t line, const std::string& fault) const {
        throw InputError(at_line(file_name_, line, fault));
    }

    void take_columns_in_order() {
        const std::size_t count = table_.columns.size();
        if (count != 3 && count != 4) {
            refuse(table_.lines.front(),
                   i18n("with no header, a row must be x,y,z,radius or x,y,radius, but the number of columns is %1",
                        {std::to_string(count)}));
        }
        for (std::size_t i = 0; i + 1 < count; ++i) axes_.push_back(&table_.columns[i]);
        radius_ = &table_.columns.back();
    }

    void take_columns_by_name() {
        axes_ = {&needed({"x"}), &needed({"y"})};
        if (const TableColumn* z = find({"z"})) axes_.push_back(z);
        // Beside a radius, r is something else, such as the red of a colour.
        radius_ = find({"radius"}) != nullptr ? find({"radius"}) : &needed({"radius", "r", "radii", "rad"});
        const TableColumn* with_unit = radius_;
        for (const TableColumn* axis : axes_) {
            if (axis->unit.empty()) continue;
            if (!with_unit->unit.empty() && lower_case(axis->unit) != lower_case(with_unit->unit)) {
                refuse(table_.header_line, i18n("%1 and %2 have different units. Give all lengths in one",
                                                {in_quotes(axis->heading), in_quotes(with_unit->heading)}));
            }
            with_unit = axis;
        }
    }

    [[nodiscard]] const TableColumn* find(std::initializer_list<std::string_view> names) const {
        const TableColumn* found = nullptr;
        for (const TableColumn& column : table_.columns) {
            if (std::ranges::count(names, lower_case(column.name)) == 0) continue;
            if (found != nullptr) refuse(table_.header_line, i18n("there are two columns for %1", {*names.begin()}));
            found = &column;
        }
        return found;
    }

    [[nodiscard]] const TableColumn& needed(std::initializer_list<std::string_view> names) const {
        if (const TableColumn* column = find(names)) return *column;
        refuse(table_.header_line, i18n("there is no column %1 among %2. A clump has x,y,z,radius, or x,y,radius in 2D",
                                        {*names.begin(), in_quotes(listed(names_of(table_.columns)))}));
    }

    [[nodiscard]] double length(const TableColumn& column, std::size_t row) const {
        const double value = column.values[row];
        if (std::isfinite(value)) return value;
        const std::string cell = is_blank(value) ? std::string(column.word(row)) : exact(value);
        refuse(table_.lines[row],
               cell.empty() ? i18n("%1 has no value", {in_quotes(column.name)})
                            : i18n("%1 must be a finite number, not %2", {in_quotes(column.name), in_quotes(cell)}));
    }

    const Table& table_;
    std::string file_name_;
    std::vector<const TableColumn*> axes_;
    const TableColumn* radius_ = nullptr;
};

}  // namespace

grains::Clump read_clump(const std::filesystem::path& path) {
    try {
        return ClumpTable(parse_table(read_whole_file(path, most_clump_bytes), path.string()), path.string()).clump();
    } catch (const AmbiguousTable& error) {
        throw InputError(i18n("%1 in `spinlab-cli read`, and open the table that it writes", {error.what()}));
    }
}

void write_clump(const grains::Clump& clump, Dialect dialect, OutputFile& file) {
    CsvText text(dialect);
    for (int axis = 0; axis < clump.dimension; ++axis) text.add(std::string_view("xyz").substr(axis, 1));
    text.add("radius");
    text.end_row();
    for (const grains::Sphere& sphere : clump.spheres) {
        for (int axis = 0; axis < clump.dimension; ++axis) text.add(sphere.centre[axis]);
        text.add(sphere.radius);
        text.end_row();
    }
    file.write(text.text());
}

}  // namespace spinlab
