#pragma once

#include <QGridLayout>

#include "app/window/controls/fields.hpp"
#include "app/window/controls/side_panel.hpp"
#include "app/window/workbench/bench.hpp"
#include "app/workbench/rows.hpp"

namespace spinlab::window {

/// The exact values of the selected part. With none selected, those of the whole mechanism and of its sliders.
class Inspector final : public SidePanel {
    Q_OBJECT
public:
    explicit Inspector(Bench& bench);

    /// Puts the keyboard into the field for the part's name.
    void offer_name();

private:
    /// A part or a slider, or with no name the values of the mechanism.
    struct Section {
        std::string name;
        bool is_slider = false;
        std::vector<workbench::Row> rows;
    };
    using Make = std::function<workbench::Design(const std::string& text)>;

    [[nodiscard]] std::vector<Section> sections() const;
    /// All that decides which widgets there are.
    [[nodiscard]] std::string shape_of(const std::vector<Section>& sections) const;
    void refresh();
    void rebuild();
    void add_mechanism();
    void add_heading(std::size_t section);
    void add_row(std::size_t section, std::size_t row);
    [[nodiscard]] QWidget* editor_for(std::size_t section, std::size_t row, std::size_t slot);
    [[nodiscard]] QWidget* slider_button(std::size_t section, std::size_t row, std::size_t slot);
    [[nodiscard]] QWidget* field(const QString& name, const std::function<std::string()>& read, const Make& make);
    void add_line(const QString& label, QWidget* editor);
    /// False if it is refused. The reason then stands under the grid's row `line`.
    bool keep(int line, const std::function<workbench::Design()>& make);

    Bench& bench_;
    std::vector<Section> sections_;
    std::string shape_;
    QGridLayout* grid_ = nullptr;
    ProblemLabel* problem_ = nullptr;
    /// Rows of the grid go in pairs, with room for the problem under each.
    int line_ = 0;
    std::vector<std::function<void()>> refreshers_;
    /// What is to be selected after the edit that is being made.
    workbench::Names next_selection_;
    bool shows_more_ = false;
};

}  // namespace spinlab::window
