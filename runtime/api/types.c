#include "api/types.h"
#include <stddef.h>

static const ApiType *const value_group[] = {&api_vector3, &api_vector2,     &api_cframe,    &api_color3,    &api_ray,
                                             &api_random,  &api_enums,       &api_enum,      &api_enum_item, &api_faces,
                                             &api_axes,    &api_brick_color, &api_date_time, &api_region3,   NULL};

static const ApiType *const compound_group[] = {&api_udim,
                                                &api_udim2,
                                                &api_rect,
                                                &api_number_range,
                                                &api_number_keypoint,
                                                &api_color_keypoint,
                                                &api_number_sequence,
                                                &api_color_sequence,
                                                &api_font,
                                                &api_matter,
                                                NULL};

static const ApiType *const query_group[] = {&api_raycast_params,    &api_overlap_params,   &api_raycast_result,
                                             &api_workspace_queries, &api_part_queries,     &api_workspace_bulk,
                                             &api_older_queries,     &api_workspace_spawns, NULL};

static const ApiType *const instance_group[] = {
    &api_instance,          &api_instance_fields, &api_instance_kept,   &api_data_model,
    &api_replicated_first,  &api_pv_instance,     &api_model,           &api_bindable_event,
    &api_bindable_function, &api_remote_event,    &api_remote_function, &api_clock,
    &api_run_service,       &api_signal,          &api_connection,      &api_task,
    &api_legacy_task,       &api_globals,         &api_instance_browse, &api_part_brick_color,
    &api_older_instance,    &api_older_model,     &api_part_physics,    NULL,
};

static const ApiType *const service_group[] = {
    &api_lighting,
    &api_collection_service,
    &api_debris,
    &api_http_service,
    &api_tween_service,
    &api_tween,
    &api_tween_info,
    &api_reflection_service,
    &api_plot_service,
    &api_physics_service,
    NULL,
};

static const ApiType *const stand_in_group[] = {&api_offline_game, &api_offline_http, &api_offline_players,
                                                &api_offline_player, NULL};

static const ApiType *const play_group[] = {
    &api_tool,
    &api_tool_saved,
    &api_service,
    &api_window,
    &api_mouse,
    &api_input_object,
    &api_user_input,
    &api_players,
    &api_player,
    &api_player_rights,
    &api_tool_full_selection,
    NULL,
};

static const ApiType *const data_group[] = {
    &api_bind_to_close, &api_data_store_service, &api_data_store, &api_data_store_key_info, &api_pages, NULL};

static const ApiType *const effect_group[] = {
    &api_sound, &api_sound_service, &api_attachment, &api_particle_emitter, &api_sparkles, &api_trail, NULL};
static const ApiType *const character_group[] = {&api_humanoid,
                                                 &api_part_joints,
                                                 &api_seat,
                                                 &api_vehicle_seat,
                                                 &api_teams,
                                                 &api_team,
                                                 &api_player_team,
                                                 &api_animator,
                                                 &api_animation_controller,
                                                 &api_humanoid_animations,
                                                 &api_animation_track,
                                                 NULL};

static const ApiType *const controls_group[] = {
    &api_held_tool, &api_humanoid_tools, &api_camera,          &api_workspace_camera,
    &api_part_fade, &api_render_steps,   &api_context_actions, NULL};

static const ApiType *const gui_group[] = {&api_gui_object, &api_text_label,  &api_text_button,
                                           &api_text_box,   &api_text_input,  &api_starter_gui,
                                           &api_player_gui, &api_gui_service, NULL};

static const ApiType *const luau_group[] = {&api_luau_globals, &api_luau_math, &api_buffer,
                                            &api_debug,        &api_vector,    NULL};

const ApiType *const *const api_groups[] = {
    value_group, compound_group, query_group,    instance_group,  service_group,
    play_group,  data_group,     effect_group,   character_group, controls_group,
    gui_group,   luau_group,     stand_in_group, api_joint_group, NULL,
};

const ApiType *const *api_extra_types;
