// The lists of all the API's types, from which the bindings and the reference are made. Each list ends with NULL.
#pragma once
#include "api/type.h"

extern const ApiType api_gui_object, api_text_label, api_text_button, api_text_box, api_text_input, api_starter_gui,
    api_player_gui, api_gui_service;

// The lists of the types that every script has, except those passed to api_open.
extern const ApiType *const *const api_groups[];
// The types that only spec files have.
extern const ApiType *const api_spec_types[];
// The types that were passed to api_open.
extern const ApiType *const *api_extra_types;

// Each type is defined in the file of its bindings.
// values/
extern const ApiType api_vector3, api_vector2, api_cframe, api_color3, api_ray, api_random, api_enums, api_enum,
    api_enum_item, api_faces, api_axes, api_brick_color, api_part_brick_color, api_date_time, api_region3;
extern const ApiType api_udim, api_udim2, api_rect, api_number_range, api_number_keypoint, api_color_keypoint,
    api_number_sequence, api_color_sequence, api_font, api_matter;
// instances/
extern const ApiType api_part_physics;
extern const ApiType *const api_joint_group[];
extern const ApiType api_instance, api_instance_fields, api_instance_kept, api_data_model, api_replicated_first,
    api_pv_instance, api_model, api_bindable_event, api_bindable_function, api_signal, api_connection,
    api_raycast_params, api_overlap_params, api_raycast_result, api_workspace_queries, api_part_queries,
    api_workspace_bulk, api_instance_browse, api_older_instance, api_older_model, api_older_queries;
// remotes/
extern const ApiType api_remote_event, api_remote_function;
extern const ApiType api_sound, api_sound_service, api_attachment, api_particle_emitter, api_sparkles, api_trail;
// services/
extern const ApiType api_physics_service;
extern const ApiType api_offline_game, api_offline_http, api_offline_players, api_offline_player;
extern const ApiType api_clock, api_lighting, api_run_service, api_collection_service, api_debris, api_http_service,
    api_tween_service, api_tween, api_tween_info, api_players, api_player, api_reflection_service, api_plot_service,
    api_player_rights, api_workspace_spawns;
extern const ApiType api_bind_to_close, api_data_store_service, api_data_store, api_data_store_key_info, api_pages;
// instances/humanoid.c, instances/animation.c and services/teams.c
extern const ApiType api_humanoid, api_part_joints, api_teams, api_team, api_player_team, api_animator,
    api_animation_controller, api_humanoid_animations, api_animation_track;
// instances/seat.c
extern const ApiType api_seat, api_vehicle_seat;
// tool/
extern const ApiType api_tool, api_tool_saved, api_service, api_window, api_settings, api_mouse, api_input_object,
    api_user_input, api_tool_full_selection;
// controls/
extern const ApiType api_held_tool, api_humanoid_tools, api_camera, api_workspace_camera, api_part_fade,
    api_render_steps, api_context_actions;
// luau/, and the vector library
extern const ApiType api_buffer, api_debug, api_luau_globals, api_luau_math, api_vector;
// task.c and globals.c
extern const ApiType api_task, api_legacy_task, api_globals;
