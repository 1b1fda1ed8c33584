gnome = import('gnome')

data_resources = gnome.compile_resources('data-resources', 'plait.gresource.xml', c_name: 'plait_data')
